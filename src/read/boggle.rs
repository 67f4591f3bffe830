//! Reading boggle files.
