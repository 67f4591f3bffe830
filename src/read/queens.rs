//! Reading queens files.
