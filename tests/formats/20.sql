PRAGMA application_id = 1348092994;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE refinery_schema_history(
             version int4 PRIMARY KEY,
             name VARCHAR(255),
             applied_on VARCHAR(255),
             checksum VARCHAR(255));
INSERT INTO refinery_schema_history VALUES(1,'core','2027-01-02T10:53:33.676524144Z','686872994397799490');
INSERT INTO refinery_schema_history VALUES(2,'rockse','2027-01-02T10:53:33.676524144Z','5215171593233332933');
INSERT INTO refinery_schema_history VALUES(3,'sudoku','2027-01-02T10:53:33.676524144Z','3608377302369214379');
INSERT INTO refinery_schema_history VALUES(4,'boggle','2027-01-02T10:53:33.676524144Z','2380631033707305029');
INSERT INTO refinery_schema_history VALUES(5,'queens','2027-01-02T10:53:33.676524144Z','13794707534404690651');
INSERT INTO refinery_schema_history VALUES(6,'halma','2027-01-02T10:53:33.676524144Z','13950512808784063270');
INSERT INTO refinery_schema_history VALUES(7,'replace','2027-01-02T10:53:33.676524144Z','8973514768068371577');
INSERT INTO refinery_schema_history VALUES(8,'ratings','2027-01-02T10:53:33.676524144Z','15934495864275502737');
INSERT INTO refinery_schema_history VALUES(9,'lexicon_rules','2027-01-02T10:53:33.676524144Z','5040295801040166784');
INSERT INTO refinery_schema_history VALUES(10,'editing','2027-01-02T10:53:33.676524144Z','6852807376100886561');
INSERT INTO refinery_schema_history VALUES(11,'drafts','2027-01-02T10:53:33.676524144Z','609365377728465232');
INSERT INTO refinery_schema_history VALUES(12,'attempts','2027-01-02T10:53:33.676524144Z','4398368615806599818');
INSERT INTO refinery_schema_history VALUES(13,'edits','2027-01-02T10:53:33.676524144Z','2807360596328521700');
INSERT INTO refinery_schema_history VALUES(14,'sudoku_sizes','2027-01-02T10:53:33.676524144Z','5660834057096896627');
INSERT INTO refinery_schema_history VALUES(15,'variants','2027-01-02T10:53:33.676524144Z','5487494443433985512');
INSERT INTO refinery_schema_history VALUES(16,'results','2027-01-02T10:53:33.676524144Z','8265330269584499846');
INSERT INTO refinery_schema_history VALUES(17,'derived','2027-01-02T10:53:33.676524144Z','13274202300404822164');
INSERT INTO refinery_schema_history VALUES(18,'classes','2027-01-02T10:53:33.676524144Z','13662923771725930448');
INSERT INTO refinery_schema_history VALUES(19,'saved_games','2027-01-02T10:53:33.676524144Z','16259409001103393896');
INSERT INTO refinery_schema_history VALUES(20,'imported_solutions','2027-01-02T10:53:33.676524144Z','15830522905799177596');
CREATE TABLE store (
    -- Tells this database's shards from another's. A shard has its home's identity.
    identity    TEXT NOT NULL,
    -- Goes up whenever a puzzle is changed or removed, so that a running solve notices.
    edits       INTEGER NOT NULL DEFAULT 0,
    -- In a shard: its number from 0, how many were written, and the method and flags it was cut for.
    shard       INTEGER,
    shard_count INTEGER,
    shard_plan  TEXT
, player TEXT);
INSERT INTO store VALUES('c33264404387ec7f3eb1143723b53dd1',3,NULL,NULL,NULL,'Zoé');
CREATE TABLE puzzle_set (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT NOT NULL,
    name          TEXT NOT NULL UNIQUE,
    -- Every id of the set lies in this range. Views search it, which spares an index on set_id.
    first_id      INTEGER,
    last_id       INTEGER,
    last_position INTEGER NOT NULL DEFAULT 0,
    -- The keys of its puzzles' `extra`, as a JSON array in the files' order.
    extra_columns TEXT NOT NULL DEFAULT '[]'
, edits INTEGER NOT NULL DEFAULT 0, is_reordered INTEGER NOT NULL DEFAULT 0, source_columns TEXT NOT NULL DEFAULT '[]');
INSERT INTO puzzle_set VALUES(1,'sudoku','small',1,4,4,'["tag","stars"]',0,0,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(2,'sudoku','rated',5,6,2,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(3,'sudoku','six',7,7,1,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(4,'sudoku','all',8,12,5,'["tag","stars"]',0,0,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(5,'sudoku','train',13,15,3,'["tag","stars"]',0,0,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(6,'sudoku','test',16,17,2,'["tag","stars"]',0,0,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(7,'boggle','boards',1,3,3,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(8,'boggle','boggle-best',4,4,1,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(9,'boggle','halfway',5,5,1,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(10,'queens','positions',1,3,3,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(11,'queens','turned',4,5,2,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(12,'halma','pawns',1,1,1,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(13,'rockse','exam',1,2,2,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(14,'variant','killers',1,2,2,'[]',0,0,'[]');
INSERT INTO puzzle_set VALUES(15,'sudoku','manual-sudoku',18,18,1,'[]',1,0,'[]');
CREATE TABLE set_source (
    set_id INTEGER NOT NULL REFERENCES puzzle_set (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (set_id, digest)
) WITHOUT ROWID;
INSERT INTO set_source VALUES(1,'a03be7af1266e841b3cba4af316f91c5');
INSERT INTO set_source VALUES(2,'d2b2e21cad8cb4dcce22abf0bcb6aea9');
INSERT INTO set_source VALUES(3,'95a3c497404d3533b4dcf949da2a32d5');
INSERT INTO set_source VALUES(4,'55a5318d7843bf2cf280ebef66440bab');
INSERT INTO set_source VALUES(5,'9a98474680ee903d23419ab207d6fb8b');
INSERT INTO set_source VALUES(6,'a4a1328d7d0cb7a78a5899a69dd1f06f');
INSERT INTO set_source VALUES(7,'12c6498ad2e41902062eccd66c82f1fe');
INSERT INTO set_source VALUES(8,'a031d6617fda917db171e0a06b10391d');
INSERT INTO set_source VALUES(9,'187d29ea6e4678f0e33445fd3502094c');
INSERT INTO set_source VALUES(10,'5fb0c15915a695ef82a7998862999eb7');
INSERT INTO set_source VALUES(11,'c4471f54984691ba5eb70eda8df76f65');
INSERT INTO set_source VALUES(12,'c871511458736bac17029c9210403d69');
INSERT INTO set_source VALUES(13,'add210b903f2e3bf34bbc1a4560e9ec7');
INSERT INTO set_source VALUES(14,'c366d215d574cbde1530852af0ac4d8e');
CREATE TABLE method (
    id      INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    options TEXT NOT NULL,
    UNIQUE (kind, name, options)
);
INSERT INTO method VALUES(1,'sudoku','exact','{"max_solutions":2}');
INSERT INTO method VALUES(2,'boggle','exact','{"lexicon":null}');
INSERT INTO method VALUES(3,'boggle','rivals','{"at_least":null,"dice":null,"lexicon":null}');
INSERT INTO method VALUES(4,'queens','first','{}');
INSERT INTO method VALUES(5,'queens','all','{}');
INSERT INTO method VALUES(6,'halma','best','{}');
INSERT INTO method VALUES(7,'rockse','exact','{}');
INSERT INTO method VALUES(8,'variant','exact','{"max_solutions":2}');
CREATE TABLE run_log (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The same in a shard and at home, so that merging twice adds one run.
    identity    TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    version     TEXT NOT NULL,
    started_at  TEXT NOT NULL,
    finished_at TEXT
);
INSERT INTO run_log VALUES(1,'1ed6dd535c96b1aa00032a13db4a5ac1',1,'0.1.0','2027-01-02T10:53:33.749Z','2027-01-02T10:53:33.773Z');
INSERT INTO run_log VALUES(2,'74e28b181620d2035d35cbfc3b4a9a9b',1,'0.1.0','2027-01-02T10:53:33.845Z','2027-01-02T10:53:33.854Z');
INSERT INTO run_log VALUES(3,'b9f35673d87bfa4ff65c3b586be897d1',1,'0.1.0','2027-01-02T10:53:33.912Z','2027-01-02T10:53:33.926Z');
INSERT INTO run_log VALUES(4,'d9547d60077d031c3aa654e190e34b6a',2,'0.1.0','2027-01-02T10:53:34.285Z','2027-01-02T10:53:34.294Z');
INSERT INTO run_log VALUES(5,'6a2f46d40c28383f9356036e5c097574',2,'0.1.0','2027-01-02T10:53:34.409Z','2027-01-02T10:53:34.418Z');
INSERT INTO run_log VALUES(6,'d4231748c1c73cbd0fa8e0c441b25880',3,'0.1.0','2027-01-02T10:53:34.436Z','2027-01-02T10:53:34.445Z');
INSERT INTO run_log VALUES(7,'b2382c1d8dd1b3c4be8c56e545b3cd5b',2,'0.1.0','2027-01-02T10:53:34.681Z','2027-01-02T10:53:34.694Z');
INSERT INTO run_log VALUES(8,'68021b1d07b4649f7cf6ab98b427884a',4,'0.1.0','2027-01-02T10:53:35.588Z','2027-01-02T10:53:35.598Z');
INSERT INTO run_log VALUES(9,'af4fb507beb041b1547a7ae5c2b989af',5,'0.1.0','2027-01-02T10:53:35.624Z','2027-01-02T10:53:35.633Z');
INSERT INTO run_log VALUES(10,'6ef84911b467c212137e205939a17a71',6,'0.1.0','2027-01-02T10:53:35.713Z','2027-01-02T10:53:35.719Z');
INSERT INTO run_log VALUES(11,'4e1c177260da36aa7fcc5b80716a3adc',7,'0.1.0','2027-01-02T10:53:35.772Z','2027-01-02T10:53:35.782Z');
INSERT INTO run_log VALUES(12,'8f3c0fbe8e277e878adf659d89e53ad6',8,'0.1.0','2027-01-02T10:53:35.840Z','2027-01-02T10:53:35.846Z');
CREATE TABLE piece (
    kind      TEXT NOT NULL,
    id        INTEGER NOT NULL,
    method_id INTEGER NOT NULL REFERENCES method (id),
    -- Names the way the job was split. Pieces of different plans never mix.
    plan      TEXT NOT NULL,
    number    INTEGER NOT NULL,
    value     TEXT NOT NULL,
    seconds   REAL NOT NULL,
    PRIMARY KEY (kind, id, method_id, plan, number)
) WITHOUT ROWID;
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',0,'',8.1672000000000000022e-05);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',8,'',5.2099999999999996687e-07);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',16,'',9.113999999999999475e-06);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',24,'',2.9999999999999998642e-07);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',32,'',4.4469999999999999438e-06);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',40,'',6.6900000000000003218e-06);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',48,'',4.3270000000000002457e-06);
INSERT INTO piece VALUES('boggle',5,3,'Beat(6) 2x3 aeiu tsq lexicon c9c994d319a2ab4f in 64',56,'',3.8859999999999997245e-06);
CREATE TABLE shared_puzzle (
    kind TEXT NOT NULL,
    id   INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;
CREATE TABLE saved_query (
    name TEXT PRIMARY KEY,
    sql  TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO saved_query VALUES('mine',replace('SELECT 7\n','\n',char(10)));
CREATE TABLE Grille (
    id_grille INTEGER PRIMARY KEY AUTOINCREMENT,
    nom       TEXT
);
INSERT INTO Grille VALUES(1,NULL);
INSERT INTO Grille VALUES(2,NULL);
CREATE TABLE Cases (
    id_grille INTEGER NOT NULL REFERENCES Grille (id_grille),
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    penalite  INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j)
) WITHOUT ROWID;
INSERT INTO Cases VALUES(1,0,0,-6);
INSERT INTO Cases VALUES(1,0,1,3);
INSERT INTO Cases VALUES(1,0,2,3);
INSERT INTO Cases VALUES(1,1,0,2);
INSERT INTO Cases VALUES(1,1,1,5);
INSERT INTO Cases VALUES(1,1,2,-3);
INSERT INTO Cases VALUES(1,2,0,-9);
INSERT INTO Cases VALUES(1,2,1,-2);
INSERT INTO Cases VALUES(1,2,2,-9);
INSERT INTO Cases VALUES(2,0,0,-5);
INSERT INTO Cases VALUES(2,0,1,2);
INSERT INTO Cases VALUES(2,0,2,1);
INSERT INTO Cases VALUES(2,1,0,6);
INSERT INTO Cases VALUES(2,1,1,7);
INSERT INTO Cases VALUES(2,1,2,1);
INSERT INTO Cases VALUES(2,2,0,-4);
INSERT INTO Cases VALUES(2,2,1,3);
INSERT INTO Cases VALUES(2,2,2,4);
CREATE TABLE Bonus (
    id_grille INTEGER NOT NULL,
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j),
    FOREIGN KEY (id_grille, i, j) REFERENCES Cases (id_grille, i, j)
) WITHOUT ROWID;
INSERT INTO Bonus VALUES(1,1,2);
INSERT INTO Bonus VALUES(2,2,1);
CREATE TABLE Saut (
    id_grille INTEGER NOT NULL REFERENCES Grille (id_grille),
    code_saut INTEGER NOT NULL,
    delta_i   INTEGER NOT NULL,
    delta_j   INTEGER NOT NULL,
    PRIMARY KEY (id_grille, code_saut)
) WITHOUT ROWID;
INSERT INTO Saut VALUES(1,1,0,1);
INSERT INTO Saut VALUES(1,2,1,-1);
INSERT INTO Saut VALUES(1,3,1,1);
INSERT INTO Saut VALUES(1,4,1,0);
INSERT INTO Saut VALUES(2,1,0,1);
INSERT INTO Saut VALUES(2,2,1,-1);
INSERT INTO Saut VALUES(2,3,1,1);
INSERT INTO Saut VALUES(2,4,1,0);
CREATE TABLE SautBonus (
    id_grille INTEGER NOT NULL,
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    delta_i   INTEGER NOT NULL,
    delta_j   INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j, delta_i, delta_j),
    FOREIGN KEY (id_grille, i, j) REFERENCES Bonus (id_grille, i, j)
) WITHOUT ROWID;
INSERT INTO SautBonus VALUES(1,1,2,2,2);
INSERT INTO SautBonus VALUES(2,2,1,1,-2);
CREATE TABLE rockse_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT
, made_from_id INTEGER, source_set TEXT);
INSERT INTO rockse_puzzle VALUES(1,13,1,NULL,NULL,NULL,NULL);
INSERT INTO rockse_puzzle VALUES(2,13,2,NULL,NULL,NULL,NULL);
CREATE TABLE rockse_retired (id INTEGER PRIMARY KEY);
CREATE TABLE rockse_outcome (
    id          INTEGER NOT NULL REFERENCES rockse_puzzle (id) ON DELETE CASCADE,
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    -- The timeout or the memory that cut the search short. A larger one retries it.
    cut_seconds REAL,
    cut_bytes   INTEGER,
    weight      INTEGER,
    lower_bound INTEGER,
    path        TEXT, optimal_paths INTEGER, count_is_exact INTEGER,
    PRIMARY KEY (id, method_id)
);
INSERT INTO rockse_outcome VALUES(1,7,'solved',NULL,1,11,2.8152000000000000834e-05,NULL,NULL,-24,-24,'[[0,0],[1,0],[2,0],[2,1],[2,2]]',1,1);
INSERT INTO rockse_outcome VALUES(2,7,'solved',NULL,1,11,5.7479999999999998542e-06,NULL,NULL,2,2,'[[0,0],[0,1],[1,2],[2,2]]',1,1);
CREATE TABLE sudoku_puzzle (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id         INTEGER NOT NULL REFERENCES puzzle_set (id),
    position       INTEGER NOT NULL,
    name           TEXT,
    extra          TEXT,
    puzzle         TEXT NOT NULL,
    -- The solution that the imported file gave, right or wrong.
    solution       TEXT
, made_from_id INTEGER, source_set TEXT);
INSERT INTO sudoku_puzzle VALUES(1,1,1,'right','{"tag":"a","stars":1}','...3..1234..2...','1243431234212134',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(2,1,2,'wrong','{"tag":"b","stars":2.5}','...3..1234..2...','1243431234212143',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(3,1,3,'several','{"tag":null,"stars":null}','1234341.........',NULL,NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(4,1,4,'none','{"tag":"é","stars":null}','.23.1.......4...',NULL,NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(5,2,1,NULL,NULL,'.1.........2518..........6.7...2...4....4.9.86....3......3.......5..4..72..9..813',NULL,NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(6,2,2,NULL,NULL,'.82.........3.5.....78...9........366...8.2...1.7......3.95.1..7......62.....1..4',NULL,NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(7,3,1,NULL,NULL,'...5..61....3.......6.25..........36',NULL,NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(8,4,1,'right','{"tag":"a","stars":1}','...3..1234..2...','1243431234212134',1,'small');
INSERT INTO sudoku_puzzle VALUES(9,4,2,'several','{"tag":null,"stars":null}','1234341.........',NULL,3,'small');
INSERT INTO sudoku_puzzle VALUES(10,4,3,'none','{"tag":"é","stars":null}','.23.1.......4...',NULL,4,'small');
INSERT INTO sudoku_puzzle VALUES(11,4,4,NULL,NULL,'.1.........2518..........6.7...2...4....4.9.86....3......3.......5..4..72..9..813',NULL,5,'rated');
INSERT INTO sudoku_puzzle VALUES(12,4,5,NULL,NULL,'.82.........3.5.....78...9........366...8.2...1.7......3.95.1..7......62.....1..4',NULL,6,'rated');
INSERT INTO sudoku_puzzle VALUES(13,5,1,'right','{"tag":"a","stars":1}','...3..1234..2...','1243431234212134',8,'small');
INSERT INTO sudoku_puzzle VALUES(14,5,2,'several','{"tag":null,"stars":null}','1234341.........',NULL,9,'small');
INSERT INTO sudoku_puzzle VALUES(15,5,3,NULL,NULL,'.82.........3.5.....78...9........366...8.2...1.7......3.95.1..7......62.....1..4',NULL,12,'rated');
INSERT INTO sudoku_puzzle VALUES(16,6,1,'none','{"tag":"é","stars":null}','.23.1.......4...',NULL,10,'small');
INSERT INTO sudoku_puzzle VALUES(17,6,2,NULL,NULL,'.1.........2518..........6.7...2...4....4.9.86....3......3.......5..4..72..9..813',NULL,11,'rated');
INSERT INTO sudoku_puzzle VALUES(18,15,1,'typed',NULL,'1...........2...',NULL,NULL,NULL);
CREATE TABLE sudoku_outcome (
    id             INTEGER NOT NULL REFERENCES sudoku_puzzle (id),
    method_id      INTEGER NOT NULL REFERENCES method (id),
    status         TEXT NOT NULL,
    detail         TEXT,
    is_best        INTEGER NOT NULL,
    run_id         INTEGER NOT NULL REFERENCES run_log (id),
    seconds        REAL NOT NULL,
    cut_seconds    REAL,
    cut_bytes      INTEGER,
    solution       TEXT,
    solution_count INTEGER,
    count_is_exact INTEGER,
    grade          TEXT,
    given_ok       INTEGER,
    states         INTEGER,
    PRIMARY KEY (id, method_id)
) WITHOUT ROWID;
INSERT INTO sudoku_outcome VALUES(1,1,'solved',NULL,1,1,9.8206000000000001296e-05,NULL,NULL,'1243431234212134',1,1,'easy',1,NULL);
INSERT INTO sudoku_outcome VALUES(2,1,'solved',NULL,1,1,3.1149999999999998219e-06,NULL,NULL,'1243431234212134',1,1,'easy',0,NULL);
INSERT INTO sudoku_outcome VALUES(3,1,'solved',NULL,1,1,4.8511999999999999024e-05,NULL,NULL,'1234341223414123',2,0,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(4,1,'unsolvable',NULL,1,1,4.0860000000000003509e-06,NULL,NULL,NULL,0,1,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(5,1,'solved',NULL,1,2,8.1419999999999992951e-06,NULL,NULL,'917436582362518749458279361791825634523641978684793125179382456835164297246957813',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(6,1,'solved',NULL,1,2,8.1419999999999992951e-06,NULL,NULL,'582197643169345827347826591895214736674583219213769485436952178751438962928671354',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(7,1,'solved',NULL,1,3,1.4501999999999999387e-05,NULL,NULL,'234561615243352614146325463152521436',1,1,'easy',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(8,1,'solved',NULL,1,1,9.8206000000000001296e-05,NULL,NULL,'1243431234212134',1,1,'easy',1,NULL);
INSERT INTO sudoku_outcome VALUES(9,1,'solved',NULL,1,1,4.8511999999999999024e-05,NULL,NULL,'1234341223414123',2,0,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(10,1,'unsolvable',NULL,1,1,4.0860000000000003509e-06,NULL,NULL,NULL,0,1,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(11,1,'solved',NULL,1,2,8.1419999999999992951e-06,NULL,NULL,'917436582362518749458279361791825634523641978684793125179382456835164297246957813',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(12,1,'solved',NULL,1,2,8.1419999999999992951e-06,NULL,NULL,'582197643169345827347826591895214736674583219213769485436952178751438962928671354',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(13,1,'solved',NULL,1,1,9.8206000000000001296e-05,NULL,NULL,'1243431234212134',1,1,'easy',1,NULL);
INSERT INTO sudoku_outcome VALUES(14,1,'solved',NULL,1,1,4.8511999999999999024e-05,NULL,NULL,'1234341223414123',2,0,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(15,1,'solved',NULL,1,2,8.1419999999999992951e-06,NULL,NULL,'582197643169345827347826591895214736674583219213769485436952178751438962928671354',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(16,1,'unsolvable',NULL,1,1,4.0860000000000003509e-06,NULL,NULL,NULL,0,1,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(17,1,'solved',NULL,1,2,8.1419999999999992951e-06,NULL,NULL,'917436582362518749458279361791825634523641978684793125179382456835164297246957813',1,1,'hard',NULL,NULL);
CREATE TABLE sudoku_other_solution (
    id        INTEGER NOT NULL REFERENCES sudoku_puzzle (id),
    method_id INTEGER NOT NULL REFERENCES method (id),
    solution  TEXT NOT NULL,
    PRIMARY KEY (id, method_id, solution)
) WITHOUT ROWID;
INSERT INTO sudoku_other_solution VALUES(3,1,'1234341221434321');
INSERT INTO sudoku_other_solution VALUES(9,1,'1234341221434321');
INSERT INTO sudoku_other_solution VALUES(14,1,'1234341221434321');
CREATE TABLE sudoku_canonical (
    id   INTEGER PRIMARY KEY REFERENCES sudoku_puzzle (id),
    form TEXT NOT NULL
);
INSERT INTO sudoku_canonical VALUES(5,'........1.....2...134....5...6........73615...8..9..4..6....2..5...8.9..8..73....');
INSERT INTO sudoku_canonical VALUES(6,'.......12....34.....5..1..6.....6.7..2.1..8..8.4.......7.3.5.4.2.8...6..9...7....');
INSERT INTO sudoku_canonical VALUES(11,'........1.....2...134....5...6........73615...8..9..4..6....2..5...8.9..8..73....');
INSERT INTO sudoku_canonical VALUES(12,'.......12....34.....5..1..6.....6.7..2.1..8..8.4.......7.3.5.4.2.8...6..9...7....');
INSERT INTO sudoku_canonical VALUES(15,'.......12....34.....5..1..6.....6.7..2.1..8..8.4.......7.3.5.4.2.8...6..9...7....');
INSERT INTO sudoku_canonical VALUES(17,'........1.....2...134....5...6........73615...8..9..4..6....2..5...8.9..8..73....');
CREATE TABLE boggle_lexicon (
    name       TEXT PRIMARY KEY,
    word_count INTEGER NOT NULL,
    -- Whether a Q tile reads QU.
    qu         INTEGER NOT NULL,
    source     TEXT NOT NULL,
    -- The words, in the form that the solver searches. `boggle lexicon export` prints them.
    compiled   BLOB NOT NULL
, shortest INTEGER NOT NULL DEFAULT 3, letters TEXT);
INSERT INTO boggle_lexicon VALUES('tiny',6,1,'tiny.txt',X'00000c00030000000000000000000800010000000000000000000080000000000000000000000000000000000000000000000080000000000000000001000000010000000000000001000000020000000000000000000000000000000000000000000800010000000000000000000800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000080000000000000000000000800010000000000000000000080000000000100000000010000000000000000000000000000000000000000000000001000030000000300000000000000000000000000000010000000010000000400000010000000020000000500000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000011000d0009000000060000004c5831014faba219d394c9c9',3,NULL);
INSERT INTO boggle_lexicon VALUES('es',2,0,'es.txt',X'000000800000000000000000000000040000000000000000004000000000000000000000040000000000000000000000010000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000300000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000040008000200000002000000c3b10200034c583200ed7290d89b06e008',3,'ñ');
CREATE TABLE boggle_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    -- Lower case, with `/` between rows.
    board    TEXT NOT NULL,
    lexicon  TEXT NOT NULL
, made_from_id INTEGER, source_set TEXT);
INSERT INTO boggle_puzzle VALUES(1,7,1,'teas',NULL,'te/as','tiny',NULL,NULL);
INSERT INTO boggle_puzzle VALUES(2,7,2,'quit',NULL,'qi/t.','tiny',NULL,NULL);
INSERT INTO boggle_puzzle VALUES(3,7,3,'caña',NULL,'ca/ña','es',NULL,NULL);
INSERT INTO boggle_puzzle VALUES(4,8,1,NULL,NULL,'ae/ts','tiny',NULL,NULL);
INSERT INTO boggle_puzzle VALUES(5,9,1,NULL,NULL,'ite/qsa','tiny',NULL,NULL);
CREATE TABLE boggle_outcome (
    id          INTEGER NOT NULL REFERENCES boggle_puzzle (id),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    lexicon     TEXT,
    word_count  INTEGER,
    score       INTEGER,
    PRIMARY KEY (id, method_id)
) WITHOUT ROWID;
INSERT INTO boggle_outcome VALUES(1,2,'solved',NULL,1,4,9.2899000000000006207e-05,NULL,NULL,'tiny',5,5);
INSERT INTO boggle_outcome VALUES(2,2,'solved',NULL,1,4,6.5487999999999993699e-05,NULL,NULL,'tiny',1,1);
INSERT INTO boggle_outcome VALUES(3,2,'solved',NULL,1,4,2.1302000000000000351e-05,NULL,NULL,'es',1,1);
INSERT INTO boggle_outcome VALUES(4,2,'solved',NULL,1,5,6.5767999999999997794e-05,NULL,NULL,'tiny',5,5);
INSERT INTO boggle_outcome VALUES(4,3,'solved','no 2x2 board has more points',0,6,0.001036433999999999923,NULL,NULL,'tiny',5,5);
INSERT INTO boggle_outcome VALUES(5,2,'solved',NULL,1,7,8.219200000000000182e-05,NULL,NULL,'tiny',6,6);
CREATE TABLE boggle_found (
    id        INTEGER NOT NULL REFERENCES boggle_puzzle (id),
    method_id INTEGER NOT NULL REFERENCES method (id),
    lexicon   TEXT NOT NULL,
    -- The number of columns of the board.
    width     INTEGER NOT NULL,
    -- A JSON object from each word to its path, which has a character for each cell: `A` is the
    -- first cell of the board, `B` the next, and so on along the rows.
    words     TEXT NOT NULL,
    UNIQUE (id, method_id)
);
INSERT INTO boggle_found VALUES(1,2,'tiny',2,'{"ate":"CAB","east":"BCDA","eat":"BCA","seat":"DBCA","tea":"ABC"}');
INSERT INTO boggle_found VALUES(2,2,'tiny',2,'{"quit":"ABC"}');
INSERT INTO boggle_found VALUES(3,2,'es',2,'{"caña":"ABCD"}');
INSERT INTO boggle_found VALUES(4,2,'tiny',2,'{"ate":"ACB","east":"BADC","eat":"BAC","seat":"DBAC","tea":"CBA"}');
INSERT INTO boggle_found VALUES(5,2,'tiny',3,'{"ate":"FBC","east":"CFEB","eat":"CFB","quit":"DAB","seat":"ECFB","tea":"BCF"}');
CREATE TABLE boggle_step (step INTEGER PRIMARY KEY);
INSERT INTO boggle_step VALUES(1);
INSERT INTO boggle_step VALUES(2);
INSERT INTO boggle_step VALUES(3);
INSERT INTO boggle_step VALUES(4);
INSERT INTO boggle_step VALUES(5);
INSERT INTO boggle_step VALUES(6);
INSERT INTO boggle_step VALUES(7);
INSERT INTO boggle_step VALUES(8);
INSERT INTO boggle_step VALUES(9);
INSERT INTO boggle_step VALUES(10);
INSERT INTO boggle_step VALUES(11);
INSERT INTO boggle_step VALUES(12);
INSERT INTO boggle_step VALUES(13);
INSERT INTO boggle_step VALUES(14);
INSERT INTO boggle_step VALUES(15);
INSERT INTO boggle_step VALUES(16);
INSERT INTO boggle_step VALUES(17);
INSERT INTO boggle_step VALUES(18);
INSERT INTO boggle_step VALUES(19);
INSERT INTO boggle_step VALUES(20);
INSERT INTO boggle_step VALUES(21);
INSERT INTO boggle_step VALUES(22);
INSERT INTO boggle_step VALUES(23);
INSERT INTO boggle_step VALUES(24);
INSERT INTO boggle_step VALUES(25);
INSERT INTO boggle_step VALUES(26);
INSERT INTO boggle_step VALUES(27);
INSERT INTO boggle_step VALUES(28);
INSERT INTO boggle_step VALUES(29);
INSERT INTO boggle_step VALUES(30);
INSERT INTO boggle_step VALUES(31);
INSERT INTO boggle_step VALUES(32);
INSERT INTO boggle_step VALUES(33);
INSERT INTO boggle_step VALUES(34);
INSERT INTO boggle_step VALUES(35);
INSERT INTO boggle_step VALUES(36);
INSERT INTO boggle_step VALUES(37);
INSERT INTO boggle_step VALUES(38);
INSERT INTO boggle_step VALUES(39);
INSERT INTO boggle_step VALUES(40);
INSERT INTO boggle_step VALUES(41);
INSERT INTO boggle_step VALUES(42);
INSERT INTO boggle_step VALUES(43);
INSERT INTO boggle_step VALUES(44);
INSERT INTO boggle_step VALUES(45);
INSERT INTO boggle_step VALUES(46);
INSERT INTO boggle_step VALUES(47);
INSERT INTO boggle_step VALUES(48);
INSERT INTO boggle_step VALUES(49);
INSERT INTO boggle_step VALUES(50);
INSERT INTO boggle_step VALUES(51);
INSERT INTO boggle_step VALUES(52);
INSERT INTO boggle_step VALUES(53);
INSERT INTO boggle_step VALUES(54);
INSERT INTO boggle_step VALUES(55);
INSERT INTO boggle_step VALUES(56);
INSERT INTO boggle_step VALUES(57);
INSERT INTO boggle_step VALUES(58);
INSERT INTO boggle_step VALUES(59);
INSERT INTO boggle_step VALUES(60);
INSERT INTO boggle_step VALUES(61);
INSERT INTO boggle_step VALUES(62);
INSERT INTO boggle_step VALUES(63);
INSERT INTO boggle_step VALUES(64);
CREATE TABLE queens_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    n        INTEGER NOT NULL,
    -- The placed queens by rank, separated by spaces; '' on an empty board.
    queens   TEXT NOT NULL
, made_from_id INTEGER, source_set TEXT);
INSERT INTO queens_puzzle VALUES(1,10,1,'corner',NULL,5,'a1',NULL,NULL);
INSERT INTO queens_puzzle VALUES(2,10,2,'none',NULL,3,'',NULL,NULL);
INSERT INTO queens_puzzle VALUES(3,10,3,'four',NULL,4,'',NULL,NULL);
INSERT INTO queens_puzzle VALUES(4,11,1,'corner',NULL,5,'e1',1,'positions');
INSERT INTO queens_puzzle VALUES(5,11,2,'corner',NULL,5,'a5',1,'positions');
CREATE TABLE queens_outcome (
    id          INTEGER NOT NULL REFERENCES queens_puzzle (id),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    -- NULL when the method stops at the first solution.
    solution_count    INTEGER,
    -- The count up to symmetry, on an empty board.
    fundamental_count INTEGER,
    solution          TEXT,
    PRIMARY KEY (id, method_id)
);
INSERT INTO queens_outcome VALUES(1,4,'solved',NULL,0,8,3.2548000000000000759e-05,NULL,NULL,NULL,NULL,'a1 c2 e3 b4 d5');
INSERT INTO queens_outcome VALUES(2,4,'unsolvable',NULL,1,8,1.8830000000000000132e-06,NULL,NULL,0,0,NULL);
INSERT INTO queens_outcome VALUES(3,4,'solved',NULL,0,8,6.6100000000000000291e-07,NULL,NULL,NULL,NULL,'b1 d2 a3 c4');
INSERT INTO queens_outcome VALUES(1,5,'solved',NULL,1,9,3.5933000000000003078e-05,NULL,NULL,2,NULL,'a1 c2 e3 b4 d5');
INSERT INTO queens_outcome VALUES(2,5,'unsolvable',NULL,0,9,1.9130000000000001495e-06,NULL,NULL,0,0,NULL);
INSERT INTO queens_outcome VALUES(3,5,'solved',NULL,1,9,1.1858000000000000647e-05,NULL,NULL,2,1,'b1 d2 a3 c4');
INSERT INTO queens_outcome VALUES(4,4,'solved',NULL,0,8,3.2548000000000000759e-05,NULL,NULL,NULL,NULL,'e1 c2 a3 d4 b5');
INSERT INTO queens_outcome VALUES(5,4,'solved',NULL,0,8,3.2548000000000000759e-05,NULL,NULL,NULL,NULL,'c1 e2 b3 d4 a5');
INSERT INTO queens_outcome VALUES(4,5,'solved',NULL,1,9,3.5933000000000003078e-05,NULL,NULL,2,NULL,'e1 c2 a3 d4 b5');
INSERT INTO queens_outcome VALUES(5,5,'solved',NULL,1,9,3.5933000000000003078e-05,NULL,NULL,2,NULL,'c1 e2 b3 d4 a5');
CREATE TABLE queens_listed (
    id        INTEGER NOT NULL REFERENCES queens_puzzle (id),
    method_id INTEGER NOT NULL REFERENCES method (id),
    number    INTEGER NOT NULL,
    solution  TEXT NOT NULL,
    -- On an empty board, the first of each class of rotations and reflections has its size.
    copies    INTEGER,
    PRIMARY KEY (id, method_id, number)
) WITHOUT ROWID;
INSERT INTO queens_listed VALUES(1,5,1,'a1 c2 e3 b4 d5',NULL);
INSERT INTO queens_listed VALUES(1,5,2,'a1 d2 b3 e4 c5',NULL);
INSERT INTO queens_listed VALUES(3,5,1,'b1 d2 a3 c4',2);
INSERT INTO queens_listed VALUES(3,5,2,'c1 a2 d3 b4',NULL);
INSERT INTO queens_listed VALUES(4,5,1,'e1 b2 d3 a4 c5',NULL);
INSERT INTO queens_listed VALUES(4,5,2,'e1 c2 a3 d4 b5',NULL);
INSERT INTO queens_listed VALUES(5,5,1,'c1 e2 b3 d4 a5',NULL);
INSERT INTO queens_listed VALUES(5,5,2,'d1 b2 e3 c4 a5',NULL);
CREATE TABLE halma_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    size     INTEGER NOT NULL,
    -- 'short' or 'long'.
    jumps    TEXT NOT NULL,
    -- JSON, [[x,y],...], in the order they were placed.
    pawns    TEXT NOT NULL
, made_from_id INTEGER, source_set TEXT);
INSERT INTO halma_puzzle VALUES(1,12,1,'two',NULL,4,'short','[[3,3],[2,3]]',NULL,NULL);
CREATE TABLE halma_outcome (
    id          INTEGER NOT NULL REFERENCES halma_puzzle (id),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    moves           INTEGER,
    -- NULL for the paper's algorithms, which prove nothing.
    lower_bound     INTEGER,
    -- After the last move.
    dissatisfaction INTEGER,
    -- JSON: a list of moves, each the list of squares it visits.
    play            TEXT,
    PRIMARY KEY (id, method_id)
);
INSERT INTO halma_outcome VALUES(1,6,'solved',NULL,1,10,0.00012089999999999999781,NULL,NULL,6,6,1,'[[[3,3],[1,3]],[[2,3],[0,3]],[[0,3],[0,2]],[[1,3],[0,3]],[[0,3],[0,1]],[[0,2],[0,0]]]');
CREATE TABLE sudoku_difficulty (
    id         INTEGER PRIMARY KEY REFERENCES sudoku_puzzle (id),
    rating     REAL,
    pearl      REAL,
    diamond    REAL,
    technique  TEXT,
    -- The techniques of all the steps: a set of the bits that sudoku_scale numbers.
    techniques INTEGER,
    -- Why the other columns are NULL, if they are.
    unratable  TEXT
);
INSERT INTO sudoku_difficulty VALUES(5,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',65575,NULL);
INSERT INTO sudoku_difficulty VALUES(6,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',73575,NULL);
INSERT INTO sudoku_difficulty VALUES(11,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',65575,NULL);
INSERT INTO sudoku_difficulty VALUES(12,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',73575,NULL);
INSERT INTO sudoku_difficulty VALUES(15,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',73575,NULL);
INSERT INTO sudoku_difficulty VALUES(17,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',65575,NULL);
CREATE TABLE sudoku_deduction (
    id           INTEGER NOT NULL REFERENCES sudoku_puzzle (id),
    step         INTEGER NOT NULL,
    technique    TEXT NOT NULL,
    rating       REAL NOT NULL,
    placements   TEXT,
    eliminations TEXT,
    reason       TEXT NOT NULL,
    PRIMARY KEY (id, step)
);
INSERT INTO sudoku_deduction VALUES(5,1,'hidden-single-box',1.1999999999999999555,'r1c8=8',NULL,'r1c8 is the only place for 8 in box 3.');
INSERT INTO sudoku_deduction VALUES(5,2,'hidden-single-box',1.1999999999999999555,'r4c7=6',NULL,'r4c7 is the only place for 6 in box 6.');
INSERT INTO sudoku_deduction VALUES(5,3,'hidden-single-box',1.1999999999999999555,'r7c9=6',NULL,'r7c9 is the only place for 6 in box 9.');
INSERT INTO sudoku_deduction VALUES(5,4,'hidden-single-line',1.5,'r2c2=6',NULL,'r2c2 is the only place for 6 in row 2.');
INSERT INTO sudoku_deduction VALUES(5,5,'hidden-single-box',1.1999999999999999555,'r9c3=6',NULL,'r9c3 is the only place for 6 in box 7.');
INSERT INTO sudoku_deduction VALUES(5,6,'hidden-single-line',1.5,'r9c2=4',NULL,'r9c2 is the only place for 4 in row 9.');
INSERT INTO sudoku_deduction VALUES(5,7,'hidden-single-box',1.1999999999999999555,'r6c3=4',NULL,'r6c3 is the only place for 4 in box 4.');
INSERT INTO sudoku_deduction VALUES(5,8,'direct-hidden-pair',2.0,'r8c5=6',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r8c5 as the only place for 6 in box 8.');
INSERT INTO sudoku_deduction VALUES(5,9,'direct-hidden-pair',2.0,'r7c5=8',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r7c5 as the only place for 8 in box 8.');
INSERT INTO sudoku_deduction VALUES(5,10,'direct-hidden-pair',2.0,'r8c8=9',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c8 as the only place for 9 in box 9.');
INSERT INTO sudoku_deduction VALUES(5,11,'direct-hidden-pair',2.0,'r8c7=2',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c7 as the only place for 2 in box 9.');
INSERT INTO sudoku_deduction VALUES(5,12,'hidden-single-box',1.1999999999999999555,'r7c6=2',NULL,'r7c6 is the only place for 2 in box 8.');
INSERT INTO sudoku_deduction VALUES(5,13,'hidden-single-box',1.1999999999999999555,'r8c4=1',NULL,'r8c4 is the only place for 1 in box 8.');
INSERT INTO sudoku_deduction VALUES(5,14,'direct-hidden-pair',2.0,'r1c6=6',NULL,'The 2 and 4 of box 2 can only go in r1c4 and r3c4, so nothing else can. That leaves r1c6 as the only place for 6 in box 2.');
INSERT INTO sudoku_deduction VALUES(5,15,'hidden-single-box',1.1999999999999999555,'r5c4=6',NULL,'r5c4 is the only place for 6 in box 5.');
INSERT INTO sudoku_deduction VALUES(5,16,'direct-hidden-pair',2.0,'r6c4=7',NULL,'The 2 and 4 of column 4 can only go in r1c4 and r3c4, so nothing else can. That leaves r6c4 as the only place for 7 in column 4.');
INSERT INTO sudoku_deduction VALUES(5,17,'hidden-single-box',1.1999999999999999555,'r4c4=8',NULL,'r4c4 is the only place for 8 in box 5.');
INSERT INTO sudoku_deduction VALUES(5,18,'hidden-single-box',1.1999999999999999555,'r6c2=8',NULL,'r6c2 is the only place for 8 in box 4.');
INSERT INTO sudoku_deduction VALUES(5,19,'hidden-single-box',1.1999999999999999555,'r5c2=2',NULL,'r5c2 is the only place for 2 in box 4.');
INSERT INTO sudoku_deduction VALUES(5,20,'hidden-single-box',1.1999999999999999555,'r5c8=7',NULL,'r5c8 is the only place for 7 in box 6.');
INSERT INTO sudoku_deduction VALUES(5,21,'hidden-single-box',1.1999999999999999555,'r4c8=3',NULL,'r4c8 is the only place for 3 in box 6.');
INSERT INTO sudoku_deduction VALUES(5,22,'hidden-single-box',1.1999999999999999555,'r8c1=8',NULL,'r8c1 is the only place for 8 in box 7.');
INSERT INTO sudoku_deduction VALUES(5,23,'full-house',1.0,'r8c2=3',NULL,'r8c2 is the last blank in row 8, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(5,24,'hidden-single-box',1.1999999999999999555,'r3c3=8',NULL,'r3c3 is the only place for 8 in box 1.');
INSERT INTO sudoku_deduction VALUES(5,25,'hidden-single-line',1.5,'r6c8=2',NULL,'r6c8 is the only place for 2 in column 8.');
INSERT INTO sudoku_deduction VALUES(5,26,'hidden-single-line',1.5,'r7c8=5',NULL,'r7c8 is the only place for 5 in column 8.');
INSERT INTO sudoku_deduction VALUES(5,27,'full-house',1.0,'r7c7=4',NULL,'r7c7 is the last blank in box 9, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(5,28,'full-house',1.0,'r2c8=4',NULL,'r2c8 is the last blank in column 8, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(5,29,'hidden-single-line',1.5,'r2c7=7',NULL,'r2c7 is the only place for 7 in row 2.');
INSERT INTO sudoku_deduction VALUES(5,30,'hidden-single-line',1.5,'r2c1=3',NULL,'r2c1 is the only place for 3 in row 2.');
INSERT INTO sudoku_deduction VALUES(5,31,'full-house',1.0,'r2c9=9',NULL,'r2c9 is the last blank in row 2, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(5,32,'hidden-single-box',1.1999999999999999555,'r5c3=3',NULL,'r5c3 is the only place for 3 in box 4.');
INSERT INTO sudoku_deduction VALUES(5,33,'hidden-single-line',1.5,'r6c5=9',NULL,'r6c5 is the only place for 9 in row 6.');
INSERT INTO sudoku_deduction VALUES(5,34,'hidden-single-box',1.1999999999999999555,'r3c6=9',NULL,'r3c6 is the only place for 9 in box 2.');
INSERT INTO sudoku_deduction VALUES(5,35,'hidden-single-line',1.5,'r9c5=5',NULL,'r9c5 is the only place for 5 in column 5.');
INSERT INTO sudoku_deduction VALUES(5,36,'full-house',1.0,'r9c6=7',NULL,'r9c6 is the last blank in box 8, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(5,37,'xy-wing',4.2000000000000001776,NULL,'r4c3<>9','r3c2 is 5 or 7. If it is 7, r1c3 is 9; if it is 5, r4c2 is 9. One of r1c3 and r4c2 is therefore 9, so r4c3 is not 9.');
INSERT INTO sudoku_deduction VALUES(5,38,'hidden-single-box',1.1999999999999999555,'r4c2=9',NULL,'r4c2 is the only place for 9 in box 4.');
INSERT INTO sudoku_deduction VALUES(5,39,'hidden-single-box',1.1999999999999999555,'r5c1=5',NULL,'r5c1 is the only place for 5 in box 4.');
INSERT INTO sudoku_deduction VALUES(5,40,'full-house',1.0,'r4c3=1',NULL,'r4c3 is the last blank in box 4, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(5,41,'full-house',1.0,'r4c6=5',NULL,'r4c6 is the last blank in row 4, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(5,42,'full-house',1.0,'r5c6=1',NULL,'r5c6 is the last blank in box 5, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(5,43,'hidden-single-box',1.1999999999999999555,'r3c2=5',NULL,'r3c2 is the only place for 5 in box 1.');
INSERT INTO sudoku_deduction VALUES(5,44,'full-house',1.0,'r7c2=7',NULL,'r7c2 is the last blank in column 2, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(5,45,'hidden-single-box',1.1999999999999999555,'r1c3=7',NULL,'r1c3 is the only place for 7 in box 1.');
INSERT INTO sudoku_deduction VALUES(5,46,'full-house',1.0,'r7c3=9',NULL,'r7c3 is the last blank in column 3, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(5,47,'full-house',1.0,'r7c1=1',NULL,'r7c1 is the last blank in box 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(5,48,'hidden-single-box',1.1999999999999999555,'r1c1=9',NULL,'r1c1 is the only place for 9 in box 1.');
INSERT INTO sudoku_deduction VALUES(5,49,'full-house',1.0,'r3c1=4',NULL,'r3c1 is the last blank in box 1, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(5,50,'hidden-single-box',1.1999999999999999555,'r1c4=4',NULL,'r1c4 is the only place for 4 in box 2.');
INSERT INTO sudoku_deduction VALUES(5,51,'full-house',1.0,'r3c4=2',NULL,'r3c4 is the last blank in column 4, which lacks only 2.');
INSERT INTO sudoku_deduction VALUES(5,52,'hidden-single-box',1.1999999999999999555,'r3c5=7',NULL,'r3c5 is the only place for 7 in box 2.');
INSERT INTO sudoku_deduction VALUES(5,53,'full-house',1.0,'r1c5=3',NULL,'r1c5 is the last blank in box 2, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(5,54,'hidden-single-box',1.1999999999999999555,'r1c9=2',NULL,'r1c9 is the only place for 2 in box 3.');
INSERT INTO sudoku_deduction VALUES(5,55,'full-house',1.0,'r1c7=5',NULL,'r1c7 is the last blank in row 1, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(5,56,'hidden-single-box',1.1999999999999999555,'r3c7=3',NULL,'r3c7 is the only place for 3 in box 3.');
INSERT INTO sudoku_deduction VALUES(5,57,'full-house',1.0,'r3c9=1',NULL,'r3c9 is the last blank in box 3, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(5,58,'full-house',1.0,'r6c7=1',NULL,'r6c7 is the last blank in column 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(5,59,'full-house',1.0,'r6c9=5',NULL,'r6c9 is the last blank in box 6, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(11,1,'hidden-single-box',1.1999999999999999555,'r1c8=8',NULL,'r1c8 is the only place for 8 in box 3.');
INSERT INTO sudoku_deduction VALUES(11,2,'hidden-single-box',1.1999999999999999555,'r4c7=6',NULL,'r4c7 is the only place for 6 in box 6.');
INSERT INTO sudoku_deduction VALUES(11,3,'hidden-single-box',1.1999999999999999555,'r7c9=6',NULL,'r7c9 is the only place for 6 in box 9.');
INSERT INTO sudoku_deduction VALUES(11,4,'hidden-single-line',1.5,'r2c2=6',NULL,'r2c2 is the only place for 6 in row 2.');
INSERT INTO sudoku_deduction VALUES(11,5,'hidden-single-box',1.1999999999999999555,'r9c3=6',NULL,'r9c3 is the only place for 6 in box 7.');
INSERT INTO sudoku_deduction VALUES(11,6,'hidden-single-line',1.5,'r9c2=4',NULL,'r9c2 is the only place for 4 in row 9.');
INSERT INTO sudoku_deduction VALUES(11,7,'hidden-single-box',1.1999999999999999555,'r6c3=4',NULL,'r6c3 is the only place for 4 in box 4.');
INSERT INTO sudoku_deduction VALUES(11,8,'direct-hidden-pair',2.0,'r8c5=6',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r8c5 as the only place for 6 in box 8.');
INSERT INTO sudoku_deduction VALUES(11,9,'direct-hidden-pair',2.0,'r7c5=8',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r7c5 as the only place for 8 in box 8.');
INSERT INTO sudoku_deduction VALUES(11,10,'direct-hidden-pair',2.0,'r8c8=9',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c8 as the only place for 9 in box 9.');
INSERT INTO sudoku_deduction VALUES(11,11,'direct-hidden-pair',2.0,'r8c7=2',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c7 as the only place for 2 in box 9.');
INSERT INTO sudoku_deduction VALUES(11,12,'hidden-single-box',1.1999999999999999555,'r7c6=2',NULL,'r7c6 is the only place for 2 in box 8.');
INSERT INTO sudoku_deduction VALUES(11,13,'hidden-single-box',1.1999999999999999555,'r8c4=1',NULL,'r8c4 is the only place for 1 in box 8.');
INSERT INTO sudoku_deduction VALUES(11,14,'direct-hidden-pair',2.0,'r1c6=6',NULL,'The 2 and 4 of box 2 can only go in r1c4 and r3c4, so nothing else can. That leaves r1c6 as the only place for 6 in box 2.');
INSERT INTO sudoku_deduction VALUES(11,15,'hidden-single-box',1.1999999999999999555,'r5c4=6',NULL,'r5c4 is the only place for 6 in box 5.');
INSERT INTO sudoku_deduction VALUES(11,16,'direct-hidden-pair',2.0,'r6c4=7',NULL,'The 2 and 4 of column 4 can only go in r1c4 and r3c4, so nothing else can. That leaves r6c4 as the only place for 7 in column 4.');
INSERT INTO sudoku_deduction VALUES(11,17,'hidden-single-box',1.1999999999999999555,'r4c4=8',NULL,'r4c4 is the only place for 8 in box 5.');
INSERT INTO sudoku_deduction VALUES(11,18,'hidden-single-box',1.1999999999999999555,'r6c2=8',NULL,'r6c2 is the only place for 8 in box 4.');
INSERT INTO sudoku_deduction VALUES(11,19,'hidden-single-box',1.1999999999999999555,'r5c2=2',NULL,'r5c2 is the only place for 2 in box 4.');
INSERT INTO sudoku_deduction VALUES(11,20,'hidden-single-box',1.1999999999999999555,'r5c8=7',NULL,'r5c8 is the only place for 7 in box 6.');
INSERT INTO sudoku_deduction VALUES(11,21,'hidden-single-box',1.1999999999999999555,'r4c8=3',NULL,'r4c8 is the only place for 3 in box 6.');
INSERT INTO sudoku_deduction VALUES(11,22,'hidden-single-box',1.1999999999999999555,'r8c1=8',NULL,'r8c1 is the only place for 8 in box 7.');
INSERT INTO sudoku_deduction VALUES(11,23,'full-house',1.0,'r8c2=3',NULL,'r8c2 is the last blank in row 8, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(11,24,'hidden-single-box',1.1999999999999999555,'r3c3=8',NULL,'r3c3 is the only place for 8 in box 1.');
INSERT INTO sudoku_deduction VALUES(11,25,'hidden-single-line',1.5,'r6c8=2',NULL,'r6c8 is the only place for 2 in column 8.');
INSERT INTO sudoku_deduction VALUES(11,26,'hidden-single-line',1.5,'r7c8=5',NULL,'r7c8 is the only place for 5 in column 8.');
INSERT INTO sudoku_deduction VALUES(11,27,'full-house',1.0,'r7c7=4',NULL,'r7c7 is the last blank in box 9, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(11,28,'full-house',1.0,'r2c8=4',NULL,'r2c8 is the last blank in column 8, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(11,29,'hidden-single-line',1.5,'r2c7=7',NULL,'r2c7 is the only place for 7 in row 2.');
INSERT INTO sudoku_deduction VALUES(11,30,'hidden-single-line',1.5,'r2c1=3',NULL,'r2c1 is the only place for 3 in row 2.');
INSERT INTO sudoku_deduction VALUES(11,31,'full-house',1.0,'r2c9=9',NULL,'r2c9 is the last blank in row 2, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(11,32,'hidden-single-box',1.1999999999999999555,'r5c3=3',NULL,'r5c3 is the only place for 3 in box 4.');
INSERT INTO sudoku_deduction VALUES(11,33,'hidden-single-line',1.5,'r6c5=9',NULL,'r6c5 is the only place for 9 in row 6.');
INSERT INTO sudoku_deduction VALUES(11,34,'hidden-single-box',1.1999999999999999555,'r3c6=9',NULL,'r3c6 is the only place for 9 in box 2.');
INSERT INTO sudoku_deduction VALUES(11,35,'hidden-single-line',1.5,'r9c5=5',NULL,'r9c5 is the only place for 5 in column 5.');
INSERT INTO sudoku_deduction VALUES(11,36,'full-house',1.0,'r9c6=7',NULL,'r9c6 is the last blank in box 8, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(11,37,'xy-wing',4.2000000000000001776,NULL,'r4c3<>9','r3c2 is 5 or 7. If it is 7, r1c3 is 9; if it is 5, r4c2 is 9. One of r1c3 and r4c2 is therefore 9, so r4c3 is not 9.');
INSERT INTO sudoku_deduction VALUES(11,38,'hidden-single-box',1.1999999999999999555,'r4c2=9',NULL,'r4c2 is the only place for 9 in box 4.');
INSERT INTO sudoku_deduction VALUES(11,39,'hidden-single-box',1.1999999999999999555,'r5c1=5',NULL,'r5c1 is the only place for 5 in box 4.');
INSERT INTO sudoku_deduction VALUES(11,40,'full-house',1.0,'r4c3=1',NULL,'r4c3 is the last blank in box 4, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(11,41,'full-house',1.0,'r4c6=5',NULL,'r4c6 is the last blank in row 4, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(11,42,'full-house',1.0,'r5c6=1',NULL,'r5c6 is the last blank in box 5, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(11,43,'hidden-single-box',1.1999999999999999555,'r3c2=5',NULL,'r3c2 is the only place for 5 in box 1.');
INSERT INTO sudoku_deduction VALUES(11,44,'full-house',1.0,'r7c2=7',NULL,'r7c2 is the last blank in column 2, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(11,45,'hidden-single-box',1.1999999999999999555,'r1c3=7',NULL,'r1c3 is the only place for 7 in box 1.');
INSERT INTO sudoku_deduction VALUES(11,46,'full-house',1.0,'r7c3=9',NULL,'r7c3 is the last blank in column 3, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(11,47,'full-house',1.0,'r7c1=1',NULL,'r7c1 is the last blank in box 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(11,48,'hidden-single-box',1.1999999999999999555,'r1c1=9',NULL,'r1c1 is the only place for 9 in box 1.');
INSERT INTO sudoku_deduction VALUES(11,49,'full-house',1.0,'r3c1=4',NULL,'r3c1 is the last blank in box 1, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(11,50,'hidden-single-box',1.1999999999999999555,'r1c4=4',NULL,'r1c4 is the only place for 4 in box 2.');
INSERT INTO sudoku_deduction VALUES(11,51,'full-house',1.0,'r3c4=2',NULL,'r3c4 is the last blank in column 4, which lacks only 2.');
INSERT INTO sudoku_deduction VALUES(11,52,'hidden-single-box',1.1999999999999999555,'r3c5=7',NULL,'r3c5 is the only place for 7 in box 2.');
INSERT INTO sudoku_deduction VALUES(11,53,'full-house',1.0,'r1c5=3',NULL,'r1c5 is the last blank in box 2, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(11,54,'hidden-single-box',1.1999999999999999555,'r1c9=2',NULL,'r1c9 is the only place for 2 in box 3.');
INSERT INTO sudoku_deduction VALUES(11,55,'full-house',1.0,'r1c7=5',NULL,'r1c7 is the last blank in row 1, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(11,56,'hidden-single-box',1.1999999999999999555,'r3c7=3',NULL,'r3c7 is the only place for 3 in box 3.');
INSERT INTO sudoku_deduction VALUES(11,57,'full-house',1.0,'r3c9=1',NULL,'r3c9 is the last blank in box 3, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(11,58,'full-house',1.0,'r6c7=1',NULL,'r6c7 is the last blank in column 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(11,59,'full-house',1.0,'r6c9=5',NULL,'r6c9 is the last blank in box 6, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(17,1,'hidden-single-box',1.1999999999999999555,'r1c8=8',NULL,'r1c8 is the only place for 8 in box 3.');
INSERT INTO sudoku_deduction VALUES(17,2,'hidden-single-box',1.1999999999999999555,'r4c7=6',NULL,'r4c7 is the only place for 6 in box 6.');
INSERT INTO sudoku_deduction VALUES(17,3,'hidden-single-box',1.1999999999999999555,'r7c9=6',NULL,'r7c9 is the only place for 6 in box 9.');
INSERT INTO sudoku_deduction VALUES(17,4,'hidden-single-line',1.5,'r2c2=6',NULL,'r2c2 is the only place for 6 in row 2.');
INSERT INTO sudoku_deduction VALUES(17,5,'hidden-single-box',1.1999999999999999555,'r9c3=6',NULL,'r9c3 is the only place for 6 in box 7.');
INSERT INTO sudoku_deduction VALUES(17,6,'hidden-single-line',1.5,'r9c2=4',NULL,'r9c2 is the only place for 4 in row 9.');
INSERT INTO sudoku_deduction VALUES(17,7,'hidden-single-box',1.1999999999999999555,'r6c3=4',NULL,'r6c3 is the only place for 4 in box 4.');
INSERT INTO sudoku_deduction VALUES(17,8,'direct-hidden-pair',2.0,'r8c5=6',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r8c5 as the only place for 6 in box 8.');
INSERT INTO sudoku_deduction VALUES(17,9,'direct-hidden-pair',2.0,'r7c5=8',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r7c5 as the only place for 8 in box 8.');
INSERT INTO sudoku_deduction VALUES(17,10,'direct-hidden-pair',2.0,'r8c8=9',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c8 as the only place for 9 in box 9.');
INSERT INTO sudoku_deduction VALUES(17,11,'direct-hidden-pair',2.0,'r8c7=2',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c7 as the only place for 2 in box 9.');
INSERT INTO sudoku_deduction VALUES(17,12,'hidden-single-box',1.1999999999999999555,'r7c6=2',NULL,'r7c6 is the only place for 2 in box 8.');
INSERT INTO sudoku_deduction VALUES(17,13,'hidden-single-box',1.1999999999999999555,'r8c4=1',NULL,'r8c4 is the only place for 1 in box 8.');
INSERT INTO sudoku_deduction VALUES(17,14,'direct-hidden-pair',2.0,'r1c6=6',NULL,'The 2 and 4 of box 2 can only go in r1c4 and r3c4, so nothing else can. That leaves r1c6 as the only place for 6 in box 2.');
INSERT INTO sudoku_deduction VALUES(17,15,'hidden-single-box',1.1999999999999999555,'r5c4=6',NULL,'r5c4 is the only place for 6 in box 5.');
INSERT INTO sudoku_deduction VALUES(17,16,'direct-hidden-pair',2.0,'r6c4=7',NULL,'The 2 and 4 of column 4 can only go in r1c4 and r3c4, so nothing else can. That leaves r6c4 as the only place for 7 in column 4.');
INSERT INTO sudoku_deduction VALUES(17,17,'hidden-single-box',1.1999999999999999555,'r4c4=8',NULL,'r4c4 is the only place for 8 in box 5.');
INSERT INTO sudoku_deduction VALUES(17,18,'hidden-single-box',1.1999999999999999555,'r6c2=8',NULL,'r6c2 is the only place for 8 in box 4.');
INSERT INTO sudoku_deduction VALUES(17,19,'hidden-single-box',1.1999999999999999555,'r5c2=2',NULL,'r5c2 is the only place for 2 in box 4.');
INSERT INTO sudoku_deduction VALUES(17,20,'hidden-single-box',1.1999999999999999555,'r5c8=7',NULL,'r5c8 is the only place for 7 in box 6.');
INSERT INTO sudoku_deduction VALUES(17,21,'hidden-single-box',1.1999999999999999555,'r4c8=3',NULL,'r4c8 is the only place for 3 in box 6.');
INSERT INTO sudoku_deduction VALUES(17,22,'hidden-single-box',1.1999999999999999555,'r8c1=8',NULL,'r8c1 is the only place for 8 in box 7.');
INSERT INTO sudoku_deduction VALUES(17,23,'full-house',1.0,'r8c2=3',NULL,'r8c2 is the last blank in row 8, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(17,24,'hidden-single-box',1.1999999999999999555,'r3c3=8',NULL,'r3c3 is the only place for 8 in box 1.');
INSERT INTO sudoku_deduction VALUES(17,25,'hidden-single-line',1.5,'r6c8=2',NULL,'r6c8 is the only place for 2 in column 8.');
INSERT INTO sudoku_deduction VALUES(17,26,'hidden-single-line',1.5,'r7c8=5',NULL,'r7c8 is the only place for 5 in column 8.');
INSERT INTO sudoku_deduction VALUES(17,27,'full-house',1.0,'r7c7=4',NULL,'r7c7 is the last blank in box 9, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(17,28,'full-house',1.0,'r2c8=4',NULL,'r2c8 is the last blank in column 8, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(17,29,'hidden-single-line',1.5,'r2c7=7',NULL,'r2c7 is the only place for 7 in row 2.');
INSERT INTO sudoku_deduction VALUES(17,30,'hidden-single-line',1.5,'r2c1=3',NULL,'r2c1 is the only place for 3 in row 2.');
INSERT INTO sudoku_deduction VALUES(17,31,'full-house',1.0,'r2c9=9',NULL,'r2c9 is the last blank in row 2, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(17,32,'hidden-single-box',1.1999999999999999555,'r5c3=3',NULL,'r5c3 is the only place for 3 in box 4.');
INSERT INTO sudoku_deduction VALUES(17,33,'hidden-single-line',1.5,'r6c5=9',NULL,'r6c5 is the only place for 9 in row 6.');
INSERT INTO sudoku_deduction VALUES(17,34,'hidden-single-box',1.1999999999999999555,'r3c6=9',NULL,'r3c6 is the only place for 9 in box 2.');
INSERT INTO sudoku_deduction VALUES(17,35,'hidden-single-line',1.5,'r9c5=5',NULL,'r9c5 is the only place for 5 in column 5.');
INSERT INTO sudoku_deduction VALUES(17,36,'full-house',1.0,'r9c6=7',NULL,'r9c6 is the last blank in box 8, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(17,37,'xy-wing',4.2000000000000001776,NULL,'r4c3<>9','r3c2 is 5 or 7. If it is 7, r1c3 is 9; if it is 5, r4c2 is 9. One of r1c3 and r4c2 is therefore 9, so r4c3 is not 9.');
INSERT INTO sudoku_deduction VALUES(17,38,'hidden-single-box',1.1999999999999999555,'r4c2=9',NULL,'r4c2 is the only place for 9 in box 4.');
INSERT INTO sudoku_deduction VALUES(17,39,'hidden-single-box',1.1999999999999999555,'r5c1=5',NULL,'r5c1 is the only place for 5 in box 4.');
INSERT INTO sudoku_deduction VALUES(17,40,'full-house',1.0,'r4c3=1',NULL,'r4c3 is the last blank in box 4, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(17,41,'full-house',1.0,'r4c6=5',NULL,'r4c6 is the last blank in row 4, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(17,42,'full-house',1.0,'r5c6=1',NULL,'r5c6 is the last blank in box 5, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(17,43,'hidden-single-box',1.1999999999999999555,'r3c2=5',NULL,'r3c2 is the only place for 5 in box 1.');
INSERT INTO sudoku_deduction VALUES(17,44,'full-house',1.0,'r7c2=7',NULL,'r7c2 is the last blank in column 2, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(17,45,'hidden-single-box',1.1999999999999999555,'r1c3=7',NULL,'r1c3 is the only place for 7 in box 1.');
INSERT INTO sudoku_deduction VALUES(17,46,'full-house',1.0,'r7c3=9',NULL,'r7c3 is the last blank in column 3, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(17,47,'full-house',1.0,'r7c1=1',NULL,'r7c1 is the last blank in box 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(17,48,'hidden-single-box',1.1999999999999999555,'r1c1=9',NULL,'r1c1 is the only place for 9 in box 1.');
INSERT INTO sudoku_deduction VALUES(17,49,'full-house',1.0,'r3c1=4',NULL,'r3c1 is the last blank in box 1, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(17,50,'hidden-single-box',1.1999999999999999555,'r1c4=4',NULL,'r1c4 is the only place for 4 in box 2.');
INSERT INTO sudoku_deduction VALUES(17,51,'full-house',1.0,'r3c4=2',NULL,'r3c4 is the last blank in column 4, which lacks only 2.');
INSERT INTO sudoku_deduction VALUES(17,52,'hidden-single-box',1.1999999999999999555,'r3c5=7',NULL,'r3c5 is the only place for 7 in box 2.');
INSERT INTO sudoku_deduction VALUES(17,53,'full-house',1.0,'r1c5=3',NULL,'r1c5 is the last blank in box 2, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(17,54,'hidden-single-box',1.1999999999999999555,'r1c9=2',NULL,'r1c9 is the only place for 2 in box 3.');
INSERT INTO sudoku_deduction VALUES(17,55,'full-house',1.0,'r1c7=5',NULL,'r1c7 is the last blank in row 1, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(17,56,'hidden-single-box',1.1999999999999999555,'r3c7=3',NULL,'r3c7 is the only place for 3 in box 3.');
INSERT INTO sudoku_deduction VALUES(17,57,'full-house',1.0,'r3c9=1',NULL,'r3c9 is the last blank in box 3, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(17,58,'full-house',1.0,'r6c7=1',NULL,'r6c7 is the last blank in column 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(17,59,'full-house',1.0,'r6c9=5',NULL,'r6c9 is the last blank in box 6, which lacks only 5.');
CREATE TABLE sudoku_scale (
    bit       INTEGER PRIMARY KEY,
    technique TEXT NOT NULL UNIQUE,
    rating    REAL NOT NULL
);
INSERT INTO sudoku_scale VALUES(0,'full-house',1.0);
INSERT INTO sudoku_scale VALUES(1,'hidden-single-box',1.1999999999999999555);
INSERT INTO sudoku_scale VALUES(2,'hidden-single-line',1.5);
INSERT INTO sudoku_scale VALUES(3,'direct-pointing',1.6999999999999999555);
INSERT INTO sudoku_scale VALUES(4,'direct-claiming',1.8999999999999999111);
INSERT INTO sudoku_scale VALUES(5,'direct-hidden-pair',2.0);
INSERT INTO sudoku_scale VALUES(6,'naked-single',2.2999999999999998223);
INSERT INTO sudoku_scale VALUES(7,'direct-hidden-triple',2.5);
INSERT INTO sudoku_scale VALUES(8,'pointing',2.6000000000000000888);
INSERT INTO sudoku_scale VALUES(9,'claiming',2.7999999999999998223);
INSERT INTO sudoku_scale VALUES(10,'naked-pair',3.0);
INSERT INTO sudoku_scale VALUES(11,'x-wing',3.2000000000000001776);
INSERT INTO sudoku_scale VALUES(12,'hidden-pair',3.3999999999999999111);
INSERT INTO sudoku_scale VALUES(13,'naked-triple',3.6000000000000000888);
INSERT INTO sudoku_scale VALUES(14,'swordfish',3.7999999999999998223);
INSERT INTO sudoku_scale VALUES(15,'hidden-triple',4.0);
INSERT INTO sudoku_scale VALUES(16,'xy-wing',4.2000000000000001776);
INSERT INTO sudoku_scale VALUES(17,'xyz-wing',4.4000000000000003552);
INSERT INTO sudoku_scale VALUES(18,'unique-rectangle',4.5);
INSERT INTO sudoku_scale VALUES(19,'unique-loop',4.5999999999999996447);
INSERT INTO sudoku_scale VALUES(20,'naked-quad',5.0);
INSERT INTO sudoku_scale VALUES(21,'jellyfish',5.2000000000000001776);
INSERT INTO sudoku_scale VALUES(22,'hidden-quad',5.4000000000000003552);
INSERT INTO sudoku_scale VALUES(23,'bug',5.5999999999999996447);
INSERT INTO sudoku_scale VALUES(24,'aligned-pair',6.2000000000000001776);
INSERT INTO sudoku_scale VALUES(25,'x-cycle',6.5);
INSERT INTO sudoku_scale VALUES(26,'y-cycle',6.5);
INSERT INTO sudoku_scale VALUES(27,'x-chain',6.5999999999999996447);
INSERT INTO sudoku_scale VALUES(28,'xy-cycle',7.0);
INSERT INTO sudoku_scale VALUES(29,'forcing-chain',7.0);
INSERT INTO sudoku_scale VALUES(30,'aligned-triple',7.5);
INSERT INTO sudoku_scale VALUES(31,'nishio',7.5);
INSERT INTO sudoku_scale VALUES(32,'multiple-chains',8.0);
INSERT INTO sudoku_scale VALUES(33,'dynamic-chains',8.5);
INSERT INTO sudoku_scale VALUES(34,'dynamic-chains-plus',9.0);
INSERT INTO sudoku_scale VALUES(35,'nested-chains',9.5);
INSERT INTO sudoku_scale VALUES(36,'trial',20.0);
CREATE TABLE attempt_log (
    kind      TEXT NOT NULL,
    id        INTEGER NOT NULL,
    player    TEXT NOT NULL,
    answer    TEXT NOT NULL,
    verdict   TEXT NOT NULL,
    malformed INTEGER NOT NULL,
    credit    REAL,
    detail    TEXT NOT NULL
, saved_at TEXT, source TEXT, extra TEXT, reply TEXT, marking TEXT, row_digest INTEGER, run_digest INTEGER);
INSERT INTO attempt_log VALUES('rockse',1,'Ann','0','unmarked',0,NULL,'rockse 1 was not dealt to `Ann`','2027-01-02T10:53:35.920Z','exam.csv','{"minutes":4}',NULL,NULL,1186177373438331814,-5411285165972317084);
INSERT INTO attempt_log VALUES('rockse',2,'Ann','0','wrong',0,0.0,'the optimum is 2','2027-01-02T10:53:35.920Z','exam.csv','{"minutes":5}',NULL,NULL,-5411285165972317084,-5411285165972317084);
INSERT INTO attempt_log VALUES('queens',1,'Zoé','a1','wrong',0,0.0,'there is 1 queen, expected 5','2027-01-02T10:53:35.963Z',NULL,NULL,NULL,NULL,-5123082332750756014,-5123082332750756014);
INSERT INTO attempt_log VALUES('sudoku',1,'model','1243431234212134','correct',0,1.0,'every row, column and box holds each digit once','2027-01-02T10:53:35.996Z',NULL,NULL,NULL,NULL,1396867335001443507,1396867335001443507);
CREATE TABLE set_draft (set_id INTEGER PRIMARY KEY, kind TEXT NOT NULL, first_id INTEGER NOT NULL);
CREATE TABLE set_step (
    set_id  INTEGER NOT NULL REFERENCES puzzle_set (id) ON DELETE CASCADE,
    step    INTEGER NOT NULL,
    command TEXT NOT NULL,
    -- JSON.
    options TEXT NOT NULL,
    version TEXT NOT NULL,
    made_at TEXT NOT NULL,
    -- puzzle_set.edits when the step ended.
    edits   INTEGER NOT NULL,
    PRIMARY KEY (set_id, step)
);
INSERT INTO set_step VALUES(1,1,'import','{"files":[{"name":"small.csv","digest":"a03be7af1266e841b3cba4af316f91c5"}]}','0.1.0','2027-01-02T10:53:33Z',0);
INSERT INTO set_step VALUES(2,1,'generate','{"count":2,"seed":1,"level":"hard","request":"5cc17ee27d0dc384"}','0.1.0','2027-01-02T10:53:33Z',0);
INSERT INTO set_step VALUES(3,1,'generate','{"count":1,"seed":1,"size":"6","request":"6c08718c8772a433"}','0.1.0','2027-01-02T10:53:33Z',0);
INSERT INTO set_step VALUES(4,1,'subset','{"set":["small","rated"],"distinct":true,"from":[{"set":"small","steps":[{"command":"import","options":{"files":[{"name":"small.csv","digest":"a03be7af1266e841b3cba4af316f91c5"}]},"version":"0.1.0"}],"known":[]},{"set":"rated","steps":[{"command":"generate","options":{"count":2,"seed":1,"level":"hard","request":"5cc17ee27d0dc384"},"version":"0.1.0"}],"known":[]}]}','0.1.0','2027-01-02T10:53:34Z',0);
INSERT INTO set_step VALUES(5,1,'split','{"into":[["train",0.6],["test",0.4]],"seed":1,"from":[{"set":"all","steps":[{"command":"subset","options":{"set":["small","rated"],"distinct":true,"from":[{"set":"small","steps":[{"command":"import","options":{"files":[{"name":"small.csv","digest":"a03be7af1266e841b3cba4af316f91c5"}]},"version":"0.1.0"}],"known":[]},{"set":"rated","steps":[{"command":"generate","options":{"count":2,"seed":1,"level":"hard","request":"5cc17ee27d0dc384"},"version":"0.1.0"}],"known":[]}]},"version":"0.1.0"}],"known":[]}],"part":0}','0.1.0','2027-01-02T10:53:34Z',0);
INSERT INTO set_step VALUES(6,1,'split','{"into":[["train",0.6],["test",0.4]],"seed":1,"from":[{"set":"all","steps":[{"command":"subset","options":{"set":["small","rated"],"distinct":true,"from":[{"set":"small","steps":[{"command":"import","options":{"files":[{"name":"small.csv","digest":"a03be7af1266e841b3cba4af316f91c5"}]},"version":"0.1.0"}],"known":[]},{"set":"rated","steps":[{"command":"generate","options":{"count":2,"seed":1,"level":"hard","request":"5cc17ee27d0dc384"},"version":"0.1.0"}],"known":[]}]},"version":"0.1.0"}],"known":[]}],"part":1}','0.1.0','2027-01-02T10:53:34Z',0);
INSERT INTO set_step VALUES(7,1,'import','{"files":[{"name":"boards.csv","digest":"12c6498ad2e41902062eccd66c82f1fe"}]}','0.1.0','2027-01-02T10:53:34Z',0);
INSERT INTO set_step VALUES(8,1,'import','{"files":[{"name":"the board","digest":"a031d6617fda917db171e0a06b10391d"}]}','0.1.0','2027-01-02T10:53:34Z',0);
INSERT INTO set_step VALUES(9,1,'import','{"files":[{"name":"the board","digest":"187d29ea6e4678f0e33445fd3502094c"}]}','0.1.0','2027-01-02T10:53:34Z',0);
INSERT INTO set_step VALUES(10,1,'import','{"files":[{"name":"positions.csv","digest":"5fb0c15915a695ef82a7998862999eb7"}]}','0.1.0','2027-01-02T10:53:35Z',0);
INSERT INTO set_step VALUES(11,1,'augment','{"copies":2,"seed":1,"from":[{"set":"positions","steps":[{"command":"import","options":{"files":[{"name":"positions.csv","digest":"5fb0c15915a695ef82a7998862999eb7"}]},"version":"0.1.0"}],"known":[]}]}','0.1.0','2027-01-02T10:53:35Z',0);
INSERT INTO set_step VALUES(12,1,'import','{"files":[{"name":"pawns.csv","digest":"c871511458736bac17029c9210403d69"}]}','0.1.0','2027-01-02T10:53:35Z',0);
INSERT INTO set_step VALUES(13,1,'generate','{"count":2,"seed":1,"bonus-cells":"1","size":"3","request":"3 3 1 2 0 0,1 1,-1 1,1 1,0"}','0.1.0','2027-01-02T10:53:35Z',0);
INSERT INTO set_step VALUES(14,1,'generate','{"count":2,"seed":1,"rules":"killer","size":"4","request":"killer 4x4 any"}','0.1.0','2027-01-02T10:53:35Z',0);
CREATE TABLE puzzle_replacing (
    -- Whether the row that is being inserted was there already, with the same values.
    is_same     INTEGER NOT NULL,
    -- Whether the row that is being deleted makes way for another, which fires the delete triggers if
    -- recursive triggers are on. A statement in a trigger takes on the conflict policy of the one that fired
    -- it, so `UPDATE OR IGNORE` to NULL gives the default under REPLACE, and otherwise does nothing.
    is_replaced INTEGER NOT NULL DEFAULT 1
);
INSERT INTO puzzle_replacing VALUES(0,0);
CREATE TABLE generated_object (name TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO generated_object VALUES('attempt_delete');
INSERT INTO generated_object VALUES('boggle_board_delete');
INSERT INTO generated_object VALUES('boggle_board_insert');
INSERT INTO generated_object VALUES('boggle_board_move');
INSERT INTO generated_object VALUES('boggle_board_update');
INSERT INTO generated_object VALUES('boggle_edit');
INSERT INTO generated_object VALUES('boggle_puzzle_before_delete');
INSERT INTO generated_object VALUES('boggle_puzzle_before_insert');
INSERT INTO generated_object VALUES('boggle_puzzle_delete');
INSERT INTO generated_object VALUES('boggle_puzzle_id');
INSERT INTO generated_object VALUES('boggle_puzzle_insert');
INSERT INTO generated_object VALUES('boggle_puzzle_label');
INSERT INTO generated_object VALUES('boggle_puzzle_update');
INSERT INTO generated_object VALUES('bonus_before_delete');
INSERT INTO generated_object VALUES('bonus_before_insert');
INSERT INTO generated_object VALUES('bonus_cascade');
INSERT INTO generated_object VALUES('bonus_delete');
INSERT INTO generated_object VALUES('bonus_insert');
INSERT INTO generated_object VALUES('bonus_move');
INSERT INTO generated_object VALUES('bonus_update');
INSERT INTO generated_object VALUES('cases_before_delete');
INSERT INTO generated_object VALUES('cases_before_insert');
INSERT INTO generated_object VALUES('cases_cascade');
INSERT INTO generated_object VALUES('cases_delete');
INSERT INTO generated_object VALUES('cases_insert');
INSERT INTO generated_object VALUES('cases_move');
INSERT INTO generated_object VALUES('cases_update');
INSERT INTO generated_object VALUES('deal_delete');
INSERT INTO generated_object VALUES('grille_adopt');
INSERT INTO generated_object VALUES('grille_before_delete');
INSERT INTO generated_object VALUES('grille_delete');
INSERT INTO generated_object VALUES('grille_insert');
INSERT INTO generated_object VALUES('grille_update');
INSERT INTO generated_object VALUES('halma_edit');
INSERT INTO generated_object VALUES('halma_position_delete');
INSERT INTO generated_object VALUES('halma_position_insert');
INSERT INTO generated_object VALUES('halma_position_move');
INSERT INTO generated_object VALUES('halma_position_update');
INSERT INTO generated_object VALUES('halma_puzzle_before_delete');
INSERT INTO generated_object VALUES('halma_puzzle_before_insert');
INSERT INTO generated_object VALUES('halma_puzzle_delete');
INSERT INTO generated_object VALUES('halma_puzzle_id');
INSERT INTO generated_object VALUES('halma_puzzle_insert');
INSERT INTO generated_object VALUES('halma_puzzle_label');
INSERT INTO generated_object VALUES('halma_puzzle_update');
INSERT INTO generated_object VALUES('puzzle');
INSERT INTO generated_object VALUES('puzzle_delete');
INSERT INTO generated_object VALUES('puzzle_edit');
INSERT INTO generated_object VALUES('puzzle_edit_deal');
INSERT INTO generated_object VALUES('puzzle_edit_drop');
INSERT INTO generated_object VALUES('puzzle_origin');
INSERT INTO generated_object VALUES('puzzle_result');
INSERT INTO generated_object VALUES('puzzle_set_name');
INSERT INTO generated_object VALUES('puzzle_update');
INSERT INTO generated_object VALUES('queens_edit');
INSERT INTO generated_object VALUES('queens_position_delete');
INSERT INTO generated_object VALUES('queens_position_insert');
INSERT INTO generated_object VALUES('queens_position_move');
INSERT INTO generated_object VALUES('queens_position_update');
INSERT INTO generated_object VALUES('queens_puzzle_before_delete');
INSERT INTO generated_object VALUES('queens_puzzle_before_insert');
INSERT INTO generated_object VALUES('queens_puzzle_delete');
INSERT INTO generated_object VALUES('queens_puzzle_id');
INSERT INTO generated_object VALUES('queens_puzzle_insert');
INSERT INTO generated_object VALUES('queens_puzzle_label');
INSERT INTO generated_object VALUES('queens_puzzle_update');
INSERT INTO generated_object VALUES('rockse_edit');
INSERT INTO generated_object VALUES('rockse_puzzle_label');
INSERT INTO generated_object VALUES('rockse_rename');
INSERT INTO generated_object VALUES('saut_before_code');
INSERT INTO generated_object VALUES('saut_before_delete');
INSERT INTO generated_object VALUES('saut_before_insert');
INSERT INTO generated_object VALUES('saut_code');
INSERT INTO generated_object VALUES('saut_delete');
INSERT INTO generated_object VALUES('saut_insert');
INSERT INTO generated_object VALUES('saut_move');
INSERT INTO generated_object VALUES('saut_update');
INSERT INTO generated_object VALUES('sautbonus_before_delete');
INSERT INTO generated_object VALUES('sautbonus_before_insert');
INSERT INTO generated_object VALUES('sautbonus_delete');
INSERT INTO generated_object VALUES('sautbonus_insert');
INSERT INTO generated_object VALUES('sautbonus_move');
INSERT INTO generated_object VALUES('sautbonus_update');
INSERT INTO generated_object VALUES('sudoku_edit');
INSERT INTO generated_object VALUES('sudoku_grid_delete');
INSERT INTO generated_object VALUES('sudoku_grid_derived');
INSERT INTO generated_object VALUES('sudoku_grid_insert');
INSERT INTO generated_object VALUES('sudoku_grid_move');
INSERT INTO generated_object VALUES('sudoku_grid_update');
INSERT INTO generated_object VALUES('sudoku_puzzle_before_delete');
INSERT INTO generated_object VALUES('sudoku_puzzle_before_insert');
INSERT INTO generated_object VALUES('sudoku_puzzle_delete');
INSERT INTO generated_object VALUES('sudoku_puzzle_id');
INSERT INTO generated_object VALUES('sudoku_puzzle_insert');
INSERT INTO generated_object VALUES('sudoku_puzzle_label');
INSERT INTO generated_object VALUES('sudoku_puzzle_solution');
INSERT INTO generated_object VALUES('sudoku_puzzle_update');
INSERT INTO generated_object VALUES('variant_edit');
INSERT INTO generated_object VALUES('variant_grid_delete');
INSERT INTO generated_object VALUES('variant_grid_derived');
INSERT INTO generated_object VALUES('variant_grid_insert');
INSERT INTO generated_object VALUES('variant_grid_move');
INSERT INTO generated_object VALUES('variant_grid_update');
INSERT INTO generated_object VALUES('variant_puzzle_before_delete');
INSERT INTO generated_object VALUES('variant_puzzle_before_insert');
INSERT INTO generated_object VALUES('variant_puzzle_delete');
INSERT INTO generated_object VALUES('variant_puzzle_id');
INSERT INTO generated_object VALUES('variant_puzzle_insert');
INSERT INTO generated_object VALUES('variant_puzzle_label');
INSERT INTO generated_object VALUES('variant_puzzle_update');
CREATE TABLE variant_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    -- ISS text, which holds the size, the givens and the rules.
    puzzle   TEXT NOT NULL,
    made_from_id INTEGER,
    source_set   TEXT
);
INSERT INTO variant_puzzle VALUES(1,14,1,NULL,NULL,'.Shape~4x4.Cage~9~R1C1~R2C1~R2C2.Cage~6~R1C2~R1C3~R1C4.Cage~5~R2C3~R2C4.Cage~7~R3C1~R3C2~R4C1.Cage~8~R3C3~R3C4~R4C4.Cage~5~R4C2~R4C3',NULL,NULL);
INSERT INTO variant_puzzle VALUES(2,14,2,NULL,NULL,'.Shape~4x4.Cage~10~R1C1~R2C1~R2C2~R2C3.Cage~8~R1C2~R1C3~R1C4.Cage~9~R2C4~R3C4~R4C4.Cage~6~R3C1~R3C2~R4C1.Cage~7~R3C3~R4C2~R4C3',NULL,NULL);
CREATE TABLE variant_outcome (
    id          INTEGER NOT NULL REFERENCES variant_puzzle (id),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    solution       TEXT,
    solution_count INTEGER,
    count_is_exact INTEGER,
    level          TEXT,
    PRIMARY KEY (id, method_id)
) WITHOUT ROWID;
INSERT INTO variant_outcome VALUES(1,8,'solved',NULL,1,12,0.00011525200000000000038,NULL,NULL,'4132324124131324',1,1,'easy');
INSERT INTO variant_outcome VALUES(2,8,'solved',NULL,1,12,3.8566999999999998526e-05,NULL,NULL,'2341413232141423',1,1,'easy');
CREATE TABLE deal_log (
    -- It rises with each worksheet that is dealt.
    number INTEGER NOT NULL,
    sheet  INTEGER NOT NULL,
    -- NULL if the sheets had no names.
    player TEXT,
    set_id INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    id     INTEGER NOT NULL,
    PRIMARY KEY (number, sheet, id)
) WITHOUT ROWID;
INSERT INTO deal_log VALUES(1,1,'Ann',13,'rockse',2);
INSERT INTO deal_log VALUES(1,2,'Zoé',13,'rockse',1);
CREATE TABLE saved_game (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL,
    id        INTEGER NOT NULL,
    player    TEXT NOT NULL,
    puzzle    TEXT NOT NULL, -- the puzzle's columns, as a JSON array
    flags     TEXT NOT NULL, -- the game's settings, as JSON pairs
    seed      INTEGER NOT NULL,
    series    TEXT NOT NULL,
    moves     TEXT NOT NULL, -- a JSON array
    seconds   INTEGER NOT NULL,
    hints     INTEGER NOT NULL,
    revision  INTEGER NOT NULL,
    is_over   INTEGER NOT NULL,
    played_at TEXT NOT NULL
);
INSERT INTO saved_game VALUES(1,'queens',3,'Zoé','[4,""]','[]',971157073,'name=positions','["b1"]',0,0,1,0,'2027-01-02T10:53:37.210Z');
CREATE TABLE marks (who, mark);
INSERT INTO marks VALUES('Ann',12);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('run_log',12);
INSERT INTO sqlite_sequence VALUES('puzzle_set',15);
INSERT INTO sqlite_sequence VALUES('sudoku_puzzle',18);
INSERT INTO sqlite_sequence VALUES('boggle_puzzle',5);
INSERT INTO sqlite_sequence VALUES('queens_puzzle',5);
INSERT INTO sqlite_sequence VALUES('halma_puzzle',1);
INSERT INTO sqlite_sequence VALUES('Grille',2);
INSERT INTO sqlite_sequence VALUES('rockse_puzzle',2);
INSERT INTO sqlite_sequence VALUES('variant_puzzle',2);
INSERT INTO sqlite_sequence VALUES('saved_game',1);
CREATE VIEW run AS
SELECT r.id, m.kind, m.name AS method, m.options, r.version, r.started_at, r.finished_at
FROM run_log AS r
JOIN method AS m ON m.id = r.method_id;
CREATE VIEW boggle_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.board, coalesce(o.lexicon, p.lexicon) AS lexicon, o.word_count, o.score
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN boggle_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW queens_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.n, o.solution_count, o.solution, o.fundamental_count
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN queens_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW halma_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.moves, o.lower_bound, o.dissatisfaction, o.play
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN halma_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW sudoku_rating AS
SELECT d.id, p.name, s.name AS set_name, d.rating, d.pearl, d.diamond, d.technique,
       CASE WHEN d.rating <= 1.5 THEN 'easy'
            WHEN d.rating <= 2.5 THEN 'medium'
            WHEN d.rating <= 4.4 THEN 'hard'
            WHEN d.rating <= 6.9 THEN 'expert'
            ELSE 'extreme' END AS level
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN sudoku_difficulty AS d ON d.id = p.id
WHERE d.rating IS NOT NULL;
CREATE VIEW boggle_board AS
SELECT p.id, p.name, s.name AS set_name, p.board, p.lexicon
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW queens_position AS
SELECT p.id, p.name, s.name AS set_name, p.n, p.queens
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW halma_position AS
SELECT p.id, p.name, s.name AS set_name, p.size, p.jumps, p.pawns
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW set_recipe AS
SELECT s.name AS set_name, t.step, t.command, t.options, t.version, t.made_at
FROM set_step AS t
JOIN puzzle_set AS s ON s.id = t.set_id;
CREATE VIEW sudoku_step AS
SELECT d.id, d.step, d.technique, d.rating, d.placements, d.eliminations, d.reason
FROM sudoku_deduction AS d
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE p.id = d.id AND s.id = p.set_id;
CREATE VIEW sudoku_technique AS
SELECT d.id, scale.technique
FROM sudoku_difficulty AS d
JOIN sudoku_scale AS scale ON ((d.techniques >> scale.bit) & 1) = 1
JOIN sudoku_puzzle AS p ON p.id = d.id
JOIN puzzle_set AS s ON s.id = p.set_id;
CREATE VIEW boggle_word AS
SELECT f.id, f.lexicon, w.key AS word,
       CASE length(w.key) WHEN 3 THEN 1 WHEN 4 THEN 1 WHEN 5 THEN 2 WHEN 6 THEN 3 WHEN 7 THEN 5 ELSE 11 END
           AS points,
       -- The trim and the exact division change nothing here, but DuckDB needs them.
       (SELECT json_group_array(json_array(CAST((cell - cell % f.width) / f.width AS INTEGER), cell % f.width))
        FROM (SELECT unicode(substr(trim(w.value, '"'), step, 1)) - 65 AS cell
              FROM boggle_step WHERE step <= length(trim(w.value, '"')) ORDER BY step)) || '' AS path
FROM boggle_found AS f
CROSS JOIN boggle_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN json_each(f.words) AS w
WHERE p.id = f.id AND s.id = p.set_id AND NOT EXISTS (
    SELECT 1 FROM boggle_found AS other
    WHERE other.id = f.id AND other.method_id < f.method_id AND other.lexicon = f.lexicon)
;
CREATE VIEW queens_solution AS
SELECT l.id, l.solution
FROM queens_outcome AS o
CROSS JOIN queens_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN queens_listed AS l
WHERE p.id = o.id AND s.id = p.set_id AND l.id = o.id AND l.method_id = o.method_id AND o.is_best;
CREATE VIEW queens_fundamental AS
SELECT l.id, l.solution, l.copies
FROM queens_outcome AS o
CROSS JOIN queens_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN queens_listed AS l
WHERE p.id = o.id AND s.id = p.set_id AND l.id = o.id AND l.method_id = o.method_id AND o.is_best
  AND l.copies IS NOT NULL;
CREATE VIEW halma_pawn AS
SELECT p.id, CAST(pawn.key AS INTEGER) + 1 AS number,
       CAST(pawn.value ->> 0 AS INTEGER) AS x, CAST(pawn.value ->> 1 AS INTEGER) AS y
FROM halma_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN json_each(CASE WHEN json_valid(p.pawns) AND substr(p.pawns, 1, 1) = '[' THEN p.pawns ELSE '[]' END) AS pawn
WHERE s.id = p.set_id AND lower(pawn.type) = 'array' AND trim(pawn.value, '[]-,0123456789') = '';
CREATE INDEX attempt_log_run ON attempt_log (run_digest);
CREATE INDEX attempt_log_puzzle ON attempt_log (id, kind, verdict);
CREATE VIEW attempt AS
SELECT kind, id, player, answer, verdict, malformed, credit, detail, saved_at, source, extra,
       coalesce(reply, answer) AS reply, rowid AS number
FROM attempt_log;
CREATE VIEW sudoku_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE length(p.puzzle) WHEN 16 THEN 2 WHEN 81 THEN 3 WHEN 256 THEN 4 WHEN 625 THEN 5 END AS box_side,
       length(replace(replace(p.puzzle, '.', ''), '0', '')) AS clues,
       (SELECT form FROM sudoku_canonical AS c WHERE c.id = p.id) AS canonical,
       CASE length(p.puzzle) WHEN 81 THEN 9 WHEN 16 THEN 4 WHEN 36 THEN 6 WHEN 64 THEN 8 WHEN 100 THEN 10
                             WHEN 144 THEN 12 WHEN 256 THEN 16 WHEN 625 THEN 25 END AS size
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW variant_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.puzzle, o.solution, o.solution_count, o.count_is_exact, o.level
FROM variant_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN variant_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW variant_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE WHEN NOT (p.puzzle GLOB '.*[a-z~]*') THEN NULL
            WHEN instr(p.puzzle, '.Shape~') > 0
            THEN CAST(rtrim(substr(p.puzzle, instr(p.puzzle, '.Shape~') + 7, 2), 'x') AS INTEGER)
            ELSE 9 END AS size,
       (SELECT CASE WHEN p.puzzle GLOB '.*[a-z~]*' THEN coalesce(group_concat(word, ','), '') END FROM (
            SELECT DISTINCT CASE
                WHEN token IN ('Shape', 'NoBoxes') THEN NULL
                WHEN token = '' THEN CASE
                    WHEN NOT (rest GLOB '*_[0-9]_*' OR rest GLOB '*_1[0-6]_*') THEN NULL
                    WHEN instr('_1_3_5_7_9_11_13_15~', substr(rest, 5, length(rest) - 5)) = 1
                      OR instr('_2_4_6_8_10_12_14_16~', substr(rest, 5, length(rest) - 5)) = 1 THEN 'odd-even'
                    ELSE 'pencil-marks' END
                WHEN token IN ('Pair', 'PairX') AND instr(rest, '~_') > 0 THEN replace(lower(substr(
                    rest, instr(rest, '~_') + 2, instr(substr(rest, instr(rest, '~_') + 2), '~') - 1)), '%20', '-')
                WHEN token = 'Cage' THEN 'killer'
                WHEN token IN ('WhiteDot', 'BlackDot', 'StrictKropki') THEN 'kropki'
                WHEN token IN ('X', 'V', 'StrictXV') THEN 'xv'
                WHEN token = 'GreaterThan' THEN 'greater-than'
                WHEN token = 'AllDifferent' THEN 'extra-region'
                WHEN token GLOB 'Anti*' THEN 'anti-' || lower(substr(token, 5))
                ELSE lower(token) END AS word
            FROM (SELECT substr(value, 1, instr(value || '~', '~') - 1) AS token,
                         substr(value || '~', instr(value || '~', '~') + 1) AS rest
                  FROM (SELECT trim(value, '"') AS value FROM json_each('[' || replace(json_quote(p.puzzle), '.', '","') || ']')))
            ORDER BY word)) AS rules
FROM variant_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW sudoku_derived AS
SELECT id, CAST(NULL AS TEXT) AS canonical, CAST(NULL AS TEXT) AS solution, CAST(NULL AS INTEGER) AS likeness
FROM sudoku_puzzle WHERE 0 = 1;
CREATE VIEW puzzle_key AS
SELECT kind, id, set_name, CAST(json_extract('{}', fault) AS INTEGER) AS puzzle, CAST(json_extract('{}', fault) AS INTEGER) AS solution
FROM (
    SELECT kind, id, set_name,
           'the ' || kind || ' keys need puzzledb or its extension, and no view in between; run `puzzledb query` or `puzzledb sql`' AS fault
    FROM puzzle
);
CREATE VIEW rockse_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.weight, o.lower_bound, o.path, o.optimal_paths, o.count_is_exact
FROM rockse_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN rockse_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE INDEX deal_log_puzzle ON deal_log (id, kind);
CREATE VIEW deal AS
SELECT number, sheet, player, s.name AS set_name, d.kind, d.id FROM deal_log AS d JOIN puzzle_set AS s ON s.id = d.set_id;
CREATE VIEW hand AS
WITH sheets AS (
    SELECT set_name, number, sheet, player, count(*) AS size FROM deal GROUP BY set_name, number, sheet, player
),
tried AS (
    SELECT DISTINCT player, kind, id, (SELECT set_name FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id) AS set_name
    FROM attempt_log AS a
    WHERE EXISTS (SELECT 1 FROM deal_log) AND coalesce(detail, '') NOT LIKE '% was not dealt to %' AND player IN (
        SELECT player FROM attempt_log WHERE id IN (SELECT id FROM deal_log))
),
hits AS (
    SELECT d.number, d.sheet, t.player, count(*) AS answered, max(t.tries) AS tries
    FROM (SELECT *, count(*) OVER (PARTITION BY set_name, player) AS tries FROM tried) AS t
    JOIN deal_log AS d ON d.id = t.id AND d.kind = t.kind
    GROUP BY d.number, d.sheet, t.player
),
claims AS (
    SELECT s.set_name, s.number, s.sheet, s.player, coalesce(h.answered, 0) AS answered,
           2 * coalesce(h.answered, 0) > s.size AS is_taken
    FROM sheets AS s LEFT JOIN hits AS h ON h.number = s.number AND h.sheet = s.sheet AND h.player = s.player
    WHERE s.player IS NOT NULL
    UNION ALL
    SELECT s.set_name, s.number, s.sheet, h.player, h.answered, 0 = 1
    FROM hits AS h JOIN sheets AS s ON s.number = h.number AND s.sheet = h.sheet
    WHERE 2 * h.answered >= h.tries
      AND NOT EXISTS (SELECT 1 FROM sheets AS own WHERE own.set_name = s.set_name AND own.player = h.player)
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY set_name, player ORDER BY answered DESC, number DESC, sheet) AS place
    FROM claims
)
SELECT DISTINCT r.player, r.set_name, d.kind, d.id
FROM ranked AS r JOIN deal AS d ON d.number = r.number AND d.sheet = r.sheet
WHERE r.place = 1 OR r.is_taken;
CREATE INDEX saved_game_puzzle ON saved_game (id, kind);
CREATE VIEW sudoku_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.puzzle, CAST(CASE o.solution WHEN '' THEN p.solution ELSE o.solution END AS TEXT) AS solution,
       o.solution_count, o.count_is_exact, o.grade,
       p.solution AS given_solution, o.given_ok, o.states
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN sudoku_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW sudoku_solution AS
SELECT o.id, CAST(CASE o.solution WHEN '' THEN p.solution ELSE o.solution END AS TEXT) AS solution
FROM sudoku_outcome AS o
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE p.id = o.id AND s.id = p.set_id AND o.is_best AND o.solution IS NOT NULL
UNION ALL
SELECT l.id, l.solution
FROM sudoku_other_solution AS l
CROSS JOIN sudoku_outcome AS o
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE o.id = l.id AND o.method_id = l.method_id AND o.is_best AND p.id = l.id AND s.id = p.set_id;
CREATE VIEW puzzle_edit (kind, id, set_id, change) AS SELECT '', 0, 0, '' WHERE 0;
CREATE TRIGGER puzzle_edit INSTEAD OF INSERT ON puzzle_edit BEGIN
    UPDATE puzzle_set SET edits = edits + 1 WHERE id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER puzzle_edit_drop INSTEAD OF INSERT ON puzzle_edit
WHEN EXISTS (SELECT 1 FROM attempt_log WHERE id = NEW.id AND kind = NEW.kind AND verdict < 'unmarked')
  OR EXISTS (SELECT 1 FROM attempt_log WHERE id = NEW.id AND kind = NEW.kind AND verdict > 'unmarked')
  OR EXISTS (SELECT 1 FROM piece WHERE kind = NEW.kind AND id = NEW.id)
  OR EXISTS (SELECT 1 FROM set_source WHERE set_id = NEW.set_id) BEGIN
    UPDATE attempt_log SET verdict = 'unmarked', malformed = 0, credit = NULL, detail = 'the puzzle was ' || NEW.change
    WHERE NEW.change IN ('edited', 'deleted')
      AND id = NEW.id AND kind = NEW.kind AND verdict IN ('correct', 'legal', 'wrong');
    DELETE FROM piece WHERE kind = NEW.kind AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
END;
CREATE TRIGGER puzzle_edit_deal INSTEAD OF INSERT ON puzzle_edit WHEN NEW.change = 'deleted'
BEGIN DELETE FROM deal_log WHERE id = NEW.id AND kind = NEW.kind; END;
CREATE VIEW puzzle AS
SELECT 'rockse' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM rockse_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL SELECT 'sudoku' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM sudoku_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL SELECT 'boggle' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM boggle_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL SELECT 'queens' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM queens_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL SELECT 'halma' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM halma_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL SELECT 'variant' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM variant_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW puzzle_origin AS
SELECT 'rockse' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM rockse_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL
UNION ALL SELECT 'sudoku' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM sudoku_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL
UNION ALL SELECT 'boggle' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM boggle_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL
UNION ALL SELECT 'queens' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM queens_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL
UNION ALL SELECT 'halma' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM halma_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL
UNION ALL SELECT 'variant' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM variant_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL;
CREATE VIEW puzzle_result AS
SELECT 'rockse' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM rockse_result
UNION ALL SELECT 'sudoku' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM sudoku_result
UNION ALL SELECT 'boggle' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM boggle_result
UNION ALL SELECT 'queens' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM queens_result
UNION ALL SELECT 'halma' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM halma_result
UNION ALL SELECT 'variant' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM variant_result;
CREATE TRIGGER puzzle_update INSTEAD OF UPDATE ON puzzle BEGIN
    SELECT RAISE(ABORT, 'only name and extra can be changed in the view puzzle')
    WHERE (NEW.kind, NEW.id, NEW.set_name, NEW.position) IS NOT (OLD.kind, OLD.id, OLD.set_name, OLD.position);
    SELECT RAISE(ABORT, 'extra must be a JSON object, or NULL')
    WHERE NEW.extra IS NOT NULL
      AND CASE WHEN typeof(NEW.extra) = 'text' AND json_valid(NEW.extra) THEN json_type(NEW.extra) END IS NOT 'object';
    UPDATE rockse_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'rockse' AND id = OLD.id;
    UPDATE sudoku_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'sudoku' AND id = OLD.id;
    UPDATE boggle_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'boggle' AND id = OLD.id;
    UPDATE queens_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'queens' AND id = OLD.id;
    UPDATE halma_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'halma' AND id = OLD.id;
    UPDATE variant_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'variant' AND id = OLD.id;
    -- An export has a column for each key that its sets list. The subqueries read the set for themselves: one
    -- that used the row being updated would be run again for each key.
    UPDATE puzzle_set
    SET extra_columns = (
        SELECT json_group_array(key) FROM (
            SELECT value AS key FROM json_each(extra_columns)
            UNION ALL
            SELECT DISTINCT key FROM json_each(NEW.extra) WHERE key NOT IN (
                SELECT known.value FROM puzzle_set AS s, json_each(s.extra_columns) AS known WHERE s.name = OLD.set_name)))
    WHERE name = OLD.set_name AND EXISTS (
        SELECT 1 FROM json_each(NEW.extra) WHERE key NOT IN (
            SELECT known.value FROM puzzle_set AS s, json_each(s.extra_columns) AS known WHERE s.name = OLD.set_name));
END
;
CREATE TRIGGER puzzle_delete INSTEAD OF DELETE ON puzzle BEGIN
    DELETE FROM Grille WHERE OLD.kind = 'rockse' AND id_grille = OLD.id;
    DELETE FROM sudoku_puzzle WHERE OLD.kind = 'sudoku' AND id = OLD.id;
    DELETE FROM boggle_puzzle WHERE OLD.kind = 'boggle' AND id = OLD.id;
    DELETE FROM queens_puzzle WHERE OLD.kind = 'queens' AND id = OLD.id;
    DELETE FROM halma_puzzle WHERE OLD.kind = 'halma' AND id = OLD.id;
    DELETE FROM variant_puzzle WHERE OLD.kind = 'variant' AND id = OLD.id;
END;
CREATE TRIGGER puzzle_set_name BEFORE INSERT ON puzzle_set BEGIN
    SELECT RAISE(ABORT, 'a set needs a name') WHERE trim(NEW.name) = '';
    SELECT RAISE(ABORT, 'that set is kept for another kind of puzzle; give another set_name') WHERE 0
    OR NEW.name = 'manual' AND NEW.kind <> 'rockse'
    OR NEW.name = 'manual-sudoku' AND NEW.kind <> 'sudoku'
    OR NEW.name = 'manual-boggle' AND NEW.kind <> 'boggle'
    OR NEW.name = 'manual-queens' AND NEW.kind <> 'queens'
    OR NEW.name = 'manual-halma' AND NEW.kind <> 'halma'
    OR NEW.name = 'manual-variant' AND NEW.kind <> 'variant'
    ;
END;
CREATE TRIGGER attempt_delete INSTEAD OF DELETE ON attempt
BEGIN DELETE FROM attempt_log WHERE rowid = OLD.number; END;
CREATE TRIGGER deal_delete INSTEAD OF DELETE ON deal
BEGIN DELETE FROM deal_log WHERE number = OLD.number AND sheet = OLD.sheet AND id = OLD.id; END;
CREATE TRIGGER rockse_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'rockse' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM rockse_outcome WHERE id = NEW.id)
) BEGIN
    DELETE FROM rockse_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
END;
CREATE TRIGGER rockse_puzzle_label AFTER UPDATE OF set_id, name, extra ON rockse_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER Cases_before_insert BEFORE INSERT ON Cases
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM Cases WHERE (id_grille, i, j, penalite) IS (NEW.id_grille, NEW.i, NEW.j, NEW.penalite)); END;
CREATE TRIGGER Cases_insert AFTER INSERT ON Cases WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER Cases_before_delete BEFORE DELETE ON Cases
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Cases_update AFTER UPDATE ON Cases WHEN (NEW.id_grille, NEW.i, NEW.j, NEW.penalite) IS NOT (OLD.id_grille, OLD.i, OLD.j, OLD.penalite)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER Cases_move AFTER UPDATE ON Cases WHEN NEW.id_grille IS NOT OLD.id_grille
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER Cases_delete AFTER DELETE ON Cases WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER Saut_before_insert BEFORE INSERT ON Saut
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM Saut WHERE (id_grille, code_saut, delta_i, delta_j) IS (NEW.id_grille, NEW.code_saut, NEW.delta_i, NEW.delta_j)); END;
CREATE TRIGGER Saut_insert AFTER INSERT ON Saut WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER Saut_before_delete BEFORE DELETE ON Saut
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Saut_move AFTER UPDATE ON Saut WHEN NEW.id_grille IS NOT OLD.id_grille
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER Saut_delete AFTER DELETE ON Saut WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER Bonus_before_insert BEFORE INSERT ON Bonus
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM Bonus WHERE (id_grille, i, j) IS (NEW.id_grille, NEW.i, NEW.j)); END;
CREATE TRIGGER Bonus_insert AFTER INSERT ON Bonus WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER Bonus_before_delete BEFORE DELETE ON Bonus
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Bonus_update AFTER UPDATE ON Bonus WHEN (NEW.id_grille, NEW.i, NEW.j) IS NOT (OLD.id_grille, OLD.i, OLD.j)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER Bonus_move AFTER UPDATE ON Bonus WHEN NEW.id_grille IS NOT OLD.id_grille
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER Bonus_delete AFTER DELETE ON Bonus WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER SautBonus_before_insert BEFORE INSERT ON SautBonus
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM SautBonus WHERE (id_grille, i, j, delta_i, delta_j) IS (NEW.id_grille, NEW.i, NEW.j, NEW.delta_i, NEW.delta_j)); END;
CREATE TRIGGER SautBonus_insert AFTER INSERT ON SautBonus WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER SautBonus_before_delete BEFORE DELETE ON SautBonus
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER SautBonus_update AFTER UPDATE ON SautBonus WHEN (NEW.id_grille, NEW.i, NEW.j, NEW.delta_i, NEW.delta_j) IS NOT (OLD.id_grille, OLD.i, OLD.j, OLD.delta_i, OLD.delta_j)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER SautBonus_move AFTER UPDATE ON SautBonus WHEN NEW.id_grille IS NOT OLD.id_grille
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', NEW.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id_grille), 'edited'); END;
CREATE TRIGGER SautBonus_delete AFTER DELETE ON SautBonus WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('rockse', OLD.id_grille, (SELECT set_id FROM rockse_puzzle WHERE id = OLD.id_grille), 'edited'); END;
CREATE TRIGGER Grille_insert AFTER INSERT ON Grille
BEGIN UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille; END;
CREATE TRIGGER Grille_adopt AFTER INSERT ON Grille
WHEN NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = NEW.id_grille) BEGIN
    INSERT INTO puzzle_set (kind, name)
    SELECT 'rockse', 'manual' WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = 'manual');
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, NEW.id_grille), NEW.id_grille),
        last_id = max(coalesce(last_id, NEW.id_grille), NEW.id_grille),
        last_position = last_position + 1
    WHERE name = 'manual';
    INSERT INTO rockse_puzzle (id, set_id, position, name)
    SELECT NEW.id_grille, id, last_position, NEW.nom FROM puzzle_set WHERE name = 'manual';
    INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = NEW.id_grille;
END;
CREATE TRIGGER Grille_update AFTER UPDATE ON Grille BEGIN
    SELECT RAISE(ABORT, 'id_grille never changes') WHERE NEW.id_grille <> OLD.id_grille;
    UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille;
END;
CREATE TRIGGER rockse_rename INSTEAD OF UPDATE ON puzzle WHEN OLD.kind = 'rockse'
BEGIN UPDATE Grille SET nom = NEW.name WHERE id_grille = OLD.id; END;
CREATE TRIGGER Grille_before_delete BEFORE DELETE ON Grille
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Grille_delete AFTER DELETE ON Grille WHEN NOT (SELECT is_replaced FROM puzzle_replacing) BEGIN
    INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'deleted' FROM rockse_puzzle WHERE id = OLD.id_grille;
    DELETE FROM rockse_puzzle WHERE id = OLD.id_grille;
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Saut WHERE id_grille = OLD.id_grille;
    DELETE FROM Cases WHERE id_grille = OLD.id_grille;
    INSERT OR IGNORE INTO rockse_retired (id) VALUES (OLD.id_grille);
END;
CREATE TRIGGER Cases_cascade AFTER DELETE ON Cases WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN DELETE FROM Bonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j; END;
CREATE TRIGGER Bonus_cascade AFTER DELETE ON Bonus WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN DELETE FROM SautBonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j; END;
CREATE TRIGGER Saut_update AFTER UPDATE ON Saut
WHEN (NEW.id_grille, NEW.delta_i, NEW.delta_j) IS NOT (OLD.id_grille, OLD.delta_i, OLD.delta_j)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = OLD.id_grille; END;
CREATE TRIGGER Saut_before_code BEFORE UPDATE OF code_saut ON Saut BEGIN
    UPDATE puzzle_replacing SET is_same = NOT EXISTS (
        SELECT 1 FROM Saut WHERE id_grille = NEW.id_grille AND code_saut = NEW.code_saut);
END;
CREATE TRIGGER Saut_code AFTER UPDATE OF code_saut ON Saut WHEN NEW.code_saut IS NOT OLD.code_saut BEGIN
    INSERT INTO puzzle_edit SELECT 'rockse', p.id, p.set_id, CASE WHEN r.is_same THEN 'reordered' ELSE 'edited' END
    FROM rockse_puzzle AS p, puzzle_replacing AS r
    WHERE p.id = NEW.id_grille AND (NOT r.is_same OR EXISTS (
        SELECT 1 FROM Saut WHERE id_grille = NEW.id_grille
        AND code_saut > min(OLD.code_saut, NEW.code_saut) AND code_saut < max(OLD.code_saut, NEW.code_saut)));
END;
CREATE TRIGGER sudoku_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'sudoku' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM sudoku_outcome WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM sudoku_other_solution WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM sudoku_difficulty WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM sudoku_deduction WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM sudoku_canonical WHERE id = NEW.id)
) BEGIN
    DELETE FROM sudoku_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
    DELETE FROM sudoku_other_solution WHERE id = NEW.id AND method_id NOT IN (SELECT method_id FROM sudoku_outcome WHERE id = NEW.id);
    DELETE FROM sudoku_difficulty WHERE id = NEW.id;
    DELETE FROM sudoku_deduction WHERE id = NEW.id;
    DELETE FROM sudoku_canonical WHERE id = NEW.id;
END;
CREATE TRIGGER sudoku_puzzle_label AFTER UPDATE OF set_id, name, extra ON sudoku_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER sudoku_puzzle_before_insert BEFORE INSERT ON sudoku_puzzle
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM sudoku_puzzle WHERE (id, puzzle, solution) IS (NEW.id, NEW.puzzle, NEW.solution)); END;
CREATE TRIGGER sudoku_puzzle_insert AFTER INSERT ON sudoku_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('sudoku', NEW.id, (SELECT set_id FROM sudoku_puzzle WHERE id = NEW.id), 'edited'); END;
CREATE TRIGGER sudoku_puzzle_before_delete BEFORE DELETE ON sudoku_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER sudoku_puzzle_id BEFORE UPDATE OF id ON sudoku_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER sudoku_puzzle_delete AFTER DELETE ON sudoku_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('sudoku', OLD.id, OLD.set_id, 'deleted'); END;
CREATE TRIGGER sudoku_grid_insert INSTEAD OF INSERT ON sudoku_grid BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL AND (SELECT CASE WHEN length(bare) IN (16, 36, 64, 81, 100, 144, 256, 625) THEN upper(bare) ELSE NEW.puzzle END
    FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
        ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare)) IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku') AND kind <> 'sudoku';
    INSERT INTO puzzle_set (kind, name) SELECT 'sudoku', coalesce(NEW.set_name, 'manual-sudoku') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'));
    INSERT INTO sudoku_puzzle (set_id, position, name, puzzle)
    SELECT id, last_position + 1, NEW.name, (SELECT CASE WHEN length(bare) IN (16, 36, 64, 81, 100, 144, 256, 625) THEN upper(bare) ELSE NEW.puzzle END
    FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
        ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare)) FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
END;
CREATE TRIGGER sudoku_grid_update INSTEAD OF UPDATE ON sudoku_grid BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL AND (SELECT CASE WHEN length(bare) IN (16, 36, 64, 81, 100, 144, 256, 625) THEN upper(bare) ELSE NEW.puzzle END
    FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
        ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare)) IS NULL;
    UPDATE sudoku_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE sudoku_puzzle SET (puzzle) = ((SELECT CASE WHEN length(bare) IN (16, 36, 64, 81, 100, 144, 256, 625) THEN upper(bare) ELSE NEW.puzzle END
    FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
        ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare))) WHERE id = OLD.id AND (NEW.puzzle) IS NOT (OLD.puzzle);
END;
CREATE TRIGGER sudoku_grid_move INSTEAD OF UPDATE ON sudoku_grid WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku') AND kind <> 'sudoku';
    INSERT INTO puzzle_set (kind, name) SELECT 'sudoku', coalesce(NEW.set_name, 'manual-sudoku') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-sudoku')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
    UPDATE sudoku_puzzle SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku')) WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'sudoku' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER sudoku_grid_delete INSTEAD OF DELETE ON sudoku_grid BEGIN DELETE FROM sudoku_puzzle WHERE id = OLD.id; END;
CREATE TRIGGER sudoku_puzzle_update AFTER UPDATE OF puzzle ON sudoku_puzzle
WHEN (SELECT count(DISTINCT upper(replace(replace(replace(replace(grid, '0', '.'), '_', '.'), '*', '.'), '-', '.')))
      FROM (SELECT OLD.puzzle AS grid UNION ALL SELECT NEW.puzzle)) > 1 BEGIN
    INSERT INTO puzzle_edit VALUES ('sudoku', NEW.id, NEW.set_id, 'edited');
    UPDATE sudoku_puzzle SET solution = NULL WHERE id = NEW.id AND solution = OLD.solution;
END;
CREATE TRIGGER sudoku_puzzle_solution AFTER UPDATE OF solution ON sudoku_puzzle
WHEN upper(NEW.solution) IS NOT upper(OLD.solution) BEGIN
    INSERT INTO puzzle_edit VALUES ('sudoku', NEW.id, NEW.set_id, 'solution');
    UPDATE sudoku_outcome SET solution = OLD.solution WHERE id = NEW.id AND solution = '';
    UPDATE sudoku_outcome SET given_ok = CASE
        WHEN upper(NEW.solution) = upper(solution) THEN 1
        WHEN count_is_exact AND solution_count <= 1
         AND length(NEW.puzzle) = 81 AND length(NEW.solution) = 81 AND NEW.solution NOT GLOB '*[^1-9]*' THEN 0 END
    WHERE id = NEW.id;
    DELETE FROM sudoku_outcome WHERE id = NEW.id AND NEW.solution IS NOT NULL AND (given_ok IS NULL OR NEW.id IN (
        SELECT id FROM sudoku_outcome WHERE id = NEW.id AND given_ok IS NULL AND is_best));
    DELETE FROM sudoku_other_solution
    WHERE id = NEW.id AND method_id NOT IN (SELECT method_id FROM sudoku_outcome WHERE id = NEW.id);
END;
CREATE TRIGGER sudoku_grid_derived INSTEAD OF UPDATE ON sudoku_grid
WHEN (NEW.id, NEW.box_side, NEW.clues, NEW.canonical, NEW.size) IS NOT (OLD.id, OLD.box_side, OLD.clues, OLD.canonical, OLD.size)
BEGIN SELECT RAISE(ABORT, 'id never changes, and size, box_side, clues and canonical follow from the puzzle'); END;
CREATE TRIGGER boggle_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'boggle' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM boggle_outcome WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM boggle_found WHERE id = NEW.id)
) BEGIN
    DELETE FROM boggle_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
    DELETE FROM boggle_found WHERE id = NEW.id AND method_id NOT IN (SELECT method_id FROM boggle_outcome WHERE id = NEW.id);
END;
CREATE TRIGGER boggle_puzzle_label AFTER UPDATE OF set_id, name, extra ON boggle_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER boggle_puzzle_before_insert BEFORE INSERT ON boggle_puzzle
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM boggle_puzzle WHERE (id, board, lexicon) IS (NEW.id, NEW.board, NEW.lexicon)); END;
CREATE TRIGGER boggle_puzzle_insert AFTER INSERT ON boggle_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', NEW.id, (SELECT set_id FROM boggle_puzzle WHERE id = NEW.id), 'edited'); END;
CREATE TRIGGER boggle_puzzle_before_delete BEFORE DELETE ON boggle_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER boggle_puzzle_id BEFORE UPDATE OF id ON boggle_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER boggle_puzzle_delete AFTER DELETE ON boggle_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', OLD.id, OLD.set_id, 'deleted'); END;
CREATE TRIGGER boggle_board_insert INSTEAD OF INSERT ON boggle_board BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'board cannot be NULL') WHERE NEW.board IS NULL AND lower(NEW.board) IS NULL;
    SELECT RAISE(ABORT, 'lexicon cannot be NULL') WHERE NEW.lexicon IS NULL AND lower(coalesce(NEW.lexicon, 'fr')) IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle') AND kind <> 'boggle';
    INSERT INTO puzzle_set (kind, name) SELECT 'boggle', coalesce(NEW.set_name, 'manual-boggle') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'));
    INSERT INTO boggle_puzzle (set_id, position, name, board, lexicon)
    SELECT id, last_position + 1, NEW.name, lower(NEW.board), lower(coalesce(NEW.lexicon, 'fr')) FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-boggle');
END;
CREATE TRIGGER boggle_board_update INSTEAD OF UPDATE ON boggle_board BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'board cannot be NULL') WHERE NEW.board IS NULL AND lower(NEW.board) IS NULL;
    SELECT RAISE(ABORT, 'lexicon cannot be NULL') WHERE NEW.lexicon IS NULL AND lower(coalesce(NEW.lexicon, 'fr')) IS NULL;
    UPDATE boggle_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE boggle_puzzle SET (board, lexicon) = (lower(NEW.board), lower(coalesce(NEW.lexicon, 'fr'))) WHERE id = OLD.id AND (NEW.board, NEW.lexicon) IS NOT (OLD.board, OLD.lexicon);
END;
CREATE TRIGGER boggle_board_move INSTEAD OF UPDATE ON boggle_board WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle') AND kind <> 'boggle';
    INSERT INTO puzzle_set (kind, name) SELECT 'boggle', coalesce(NEW.set_name, 'manual-boggle') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-boggle')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-boggle');
    UPDATE boggle_puzzle SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle')) WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'boggle' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER boggle_board_delete INSTEAD OF DELETE ON boggle_board BEGIN DELETE FROM boggle_puzzle WHERE id = OLD.id; END;
CREATE TRIGGER boggle_puzzle_update AFTER UPDATE OF board, lexicon ON boggle_puzzle
WHEN NEW.lexicon IS NOT OLD.lexicon OR (
    SELECT count(DISTINCT replace(tiles, ' ', CASE WHEN instr(tiles, '/') THEN '' ELSE '/' END))
    FROM (SELECT lower(trim(replace(replace(replace(board, 'Qu', '[qu]'), '#', '.'), char(10), '/'))) AS tiles
          FROM (SELECT OLD.board AS board UNION ALL SELECT NEW.board))) > 1
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER queens_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'queens' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM queens_outcome WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM queens_listed WHERE id = NEW.id)
) BEGIN
    DELETE FROM queens_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
    DELETE FROM queens_listed WHERE id = NEW.id AND method_id NOT IN (SELECT method_id FROM queens_outcome WHERE id = NEW.id);
END;
CREATE TRIGGER queens_puzzle_label AFTER UPDATE OF set_id, name, extra ON queens_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER queens_puzzle_before_insert BEFORE INSERT ON queens_puzzle
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM queens_puzzle WHERE (id, n, queens) IS (NEW.id, NEW.n, NEW.queens)); END;
CREATE TRIGGER queens_puzzle_insert AFTER INSERT ON queens_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', NEW.id, (SELECT set_id FROM queens_puzzle WHERE id = NEW.id), 'edited'); END;
CREATE TRIGGER queens_puzzle_before_delete BEFORE DELETE ON queens_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER queens_puzzle_id BEFORE UPDATE OF id ON queens_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER queens_puzzle_delete AFTER DELETE ON queens_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', OLD.id, OLD.set_id, 'deleted'); END;
CREATE TRIGGER queens_position_insert INSTEAD OF INSERT ON queens_position BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'n cannot be NULL') WHERE NEW.n IS NULL AND NEW.n IS NULL;
    SELECT RAISE(ABORT, 'queens cannot be NULL') WHERE NEW.queens IS NULL AND lower(trim(coalesce(NEW.queens, ''))) IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens') AND kind <> 'queens';
    INSERT INTO puzzle_set (kind, name) SELECT 'queens', coalesce(NEW.set_name, 'manual-queens') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'));
    INSERT INTO queens_puzzle (set_id, position, name, n, queens)
    SELECT id, last_position + 1, NEW.name, NEW.n, lower(trim(coalesce(NEW.queens, ''))) FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-queens');
END;
CREATE TRIGGER queens_position_update INSTEAD OF UPDATE ON queens_position BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'n cannot be NULL') WHERE NEW.n IS NULL AND NEW.n IS NULL;
    SELECT RAISE(ABORT, 'queens cannot be NULL') WHERE NEW.queens IS NULL AND lower(trim(coalesce(NEW.queens, ''))) IS NULL;
    UPDATE queens_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE queens_puzzle SET (n, queens) = (NEW.n, lower(trim(coalesce(NEW.queens, '')))) WHERE id = OLD.id AND (NEW.n, NEW.queens) IS NOT (OLD.n, OLD.queens);
END;
CREATE TRIGGER queens_position_move INSTEAD OF UPDATE ON queens_position WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens') AND kind <> 'queens';
    INSERT INTO puzzle_set (kind, name) SELECT 'queens', coalesce(NEW.set_name, 'manual-queens') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-queens')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-queens');
    UPDATE queens_puzzle SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens')) WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'queens' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER queens_position_delete INSTEAD OF DELETE ON queens_position BEGIN DELETE FROM queens_puzzle WHERE id = OLD.id; END;
CREATE TRIGGER queens_puzzle_update AFTER UPDATE OF n, queens ON queens_puzzle
WHEN NEW.n IS NOT OLD.n OR EXISTS (
    SELECT 1
    FROM (SELECT OLD.queens AS queens, -1 AS sign UNION ALL SELECT NEW.queens, 1) AS side,
         json_each('[' || replace(json_quote(lower(replace(side.queens, ',', ' '))), ' ', '","') || ']') AS square
    WHERE square.value <> '' GROUP BY square.value HAVING sum(side.sign) <> 0)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER halma_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'halma' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM halma_outcome WHERE id = NEW.id)
) BEGIN
    DELETE FROM halma_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
END;
CREATE TRIGGER halma_puzzle_label AFTER UPDATE OF set_id, name, extra ON halma_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER halma_puzzle_before_insert BEFORE INSERT ON halma_puzzle
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM halma_puzzle WHERE (id, size, jumps, pawns) IS (NEW.id, NEW.size, NEW.jumps, NEW.pawns)); END;
CREATE TRIGGER halma_puzzle_insert AFTER INSERT ON halma_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('halma', NEW.id, (SELECT set_id FROM halma_puzzle WHERE id = NEW.id), 'edited'); END;
CREATE TRIGGER halma_puzzle_before_delete BEFORE DELETE ON halma_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER halma_puzzle_id BEFORE UPDATE OF id ON halma_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER halma_puzzle_delete AFTER DELETE ON halma_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('halma', OLD.id, OLD.set_id, 'deleted'); END;
CREATE TRIGGER halma_position_insert INSTEAD OF INSERT ON halma_position BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'size cannot be NULL') WHERE NEW.size IS NULL AND NEW.size IS NULL;
    SELECT RAISE(ABORT, 'jumps cannot be NULL') WHERE NEW.jumps IS NULL AND lower(NEW.jumps) IS NULL;
    SELECT RAISE(ABORT, 'pawns cannot be NULL') WHERE NEW.pawns IS NULL AND (SELECT CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END
    FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list)) IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma') AND kind <> 'halma';
    INSERT INTO puzzle_set (kind, name) SELECT 'halma', coalesce(NEW.set_name, 'manual-halma') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'));
    INSERT INTO halma_puzzle (set_id, position, name, size, jumps, pawns)
    SELECT id, last_position + 1, NEW.name, NEW.size, lower(NEW.jumps), (SELECT CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END
    FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list)) FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-halma');
END;
CREATE TRIGGER halma_position_update INSTEAD OF UPDATE ON halma_position BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'size cannot be NULL') WHERE NEW.size IS NULL AND NEW.size IS NULL;
    SELECT RAISE(ABORT, 'jumps cannot be NULL') WHERE NEW.jumps IS NULL AND lower(NEW.jumps) IS NULL;
    SELECT RAISE(ABORT, 'pawns cannot be NULL') WHERE NEW.pawns IS NULL AND (SELECT CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END
    FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list)) IS NULL;
    UPDATE halma_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE halma_puzzle SET (size, jumps, pawns) = (NEW.size, lower(NEW.jumps), (SELECT CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END
    FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list))) WHERE id = OLD.id AND (NEW.size, NEW.jumps, NEW.pawns) IS NOT (OLD.size, OLD.jumps, OLD.pawns);
END;
CREATE TRIGGER halma_position_move INSTEAD OF UPDATE ON halma_position WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma') AND kind <> 'halma';
    INSERT INTO puzzle_set (kind, name) SELECT 'halma', coalesce(NEW.set_name, 'manual-halma') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-halma')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-halma');
    UPDATE halma_puzzle SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma')) WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'halma' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER halma_position_delete INSTEAD OF DELETE ON halma_position BEGIN DELETE FROM halma_puzzle WHERE id = OLD.id; END;
CREATE TRIGGER halma_puzzle_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle
WHEN (NEW.size, NEW.jumps) IS NOT (OLD.size, OLD.jumps) OR CASE
    WHEN json_valid(OLD.pawns) AND json_valid(NEW.pawns) THEN json(NEW.pawns) <> json(OLD.pawns)
    ELSE NEW.pawns IS NOT OLD.pawns END BEGIN
    INSERT INTO puzzle_edit VALUES ('halma', NEW.id, NEW.set_id, CASE
        WHEN (NEW.size, NEW.jumps) IS NOT (OLD.size, OLD.jumps) THEN 'edited'
        WHEN NOT (json_valid(OLD.pawns) AND json_valid(NEW.pawns)) THEN 'edited'
        WHEN json_type(NEW.pawns) <> json_type(OLD.pawns) OR EXISTS (
            SELECT 1
            FROM (SELECT OLD.pawns AS pawns, -1 AS sign UNION ALL SELECT NEW.pawns, 1) AS side, json_each(side.pawns) AS pawn
            GROUP BY pawn.value HAVING sum(side.sign) <> 0) THEN 'edited'
        ELSE 'reordered' END);
END;
CREATE TRIGGER variant_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'variant' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM variant_outcome WHERE id = NEW.id)
) BEGIN
    DELETE FROM variant_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
END;
CREATE TRIGGER variant_puzzle_label AFTER UPDATE OF set_id, name, extra ON variant_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER variant_puzzle_before_insert BEFORE INSERT ON variant_puzzle
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM variant_puzzle WHERE (id, puzzle) IS (NEW.id, NEW.puzzle)); END;
CREATE TRIGGER variant_puzzle_insert AFTER INSERT ON variant_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('variant', NEW.id, (SELECT set_id FROM variant_puzzle WHERE id = NEW.id), 'edited'); END;
CREATE TRIGGER variant_puzzle_before_delete BEFORE DELETE ON variant_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER variant_puzzle_id BEFORE UPDATE OF id ON variant_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER variant_puzzle_delete AFTER DELETE ON variant_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('variant', OLD.id, OLD.set_id, 'deleted'); END;
CREATE TRIGGER variant_grid_insert INSTEAD OF INSERT ON variant_grid BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL AND iif(instr(NEW.puzzle, '#'), NEW.puzzle,
    replace(replace(replace(replace(NEW.puzzle, ' ', ''), char(9), ''), char(10), ''), char(13), '')) IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-variant') AND kind <> 'variant';
    INSERT INTO puzzle_set (kind, name) SELECT 'variant', coalesce(NEW.set_name, 'manual-variant') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-variant'));
    INSERT INTO variant_puzzle (set_id, position, name, puzzle)
    SELECT id, last_position + 1, NEW.name, iif(instr(NEW.puzzle, '#'), NEW.puzzle,
    replace(replace(replace(replace(NEW.puzzle, ' ', ''), char(9), ''), char(10), ''), char(13), '')) FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-variant');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-variant');
END;
CREATE TRIGGER variant_grid_update INSTEAD OF UPDATE ON variant_grid BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL AND iif(instr(NEW.puzzle, '#'), NEW.puzzle,
    replace(replace(replace(replace(NEW.puzzle, ' ', ''), char(9), ''), char(10), ''), char(13), '')) IS NULL;
    UPDATE variant_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE variant_puzzle SET (puzzle) = (iif(instr(NEW.puzzle, '#'), NEW.puzzle,
    replace(replace(replace(replace(NEW.puzzle, ' ', ''), char(9), ''), char(10), ''), char(13), ''))) WHERE id = OLD.id AND (NEW.puzzle) IS NOT (OLD.puzzle);
END;
CREATE TRIGGER variant_grid_move INSTEAD OF UPDATE ON variant_grid WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-variant') AND kind <> 'variant';
    INSERT INTO puzzle_set (kind, name) SELECT 'variant', coalesce(NEW.set_name, 'manual-variant') WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-variant'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-variant')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-variant');
    UPDATE variant_puzzle SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-variant')) WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'variant' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER variant_grid_delete INSTEAD OF DELETE ON variant_grid BEGIN DELETE FROM variant_puzzle WHERE id = OLD.id; END;
CREATE TRIGGER variant_puzzle_update AFTER UPDATE OF puzzle ON variant_puzzle WHEN NEW.puzzle IS NOT OLD.puzzle
BEGIN INSERT INTO puzzle_edit VALUES ('variant', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER variant_grid_derived INSTEAD OF UPDATE ON variant_grid
WHEN (NEW.size, NEW.rules) IS NOT (OLD.size, OLD.rules)
BEGIN SELECT RAISE(ABORT, 'size and rules follow from the puzzle'); END;
COMMIT;
