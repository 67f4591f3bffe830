PRAGMA application_id = 1348092994;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE refinery_schema_history(
             version int4 PRIMARY KEY,
             name VARCHAR(255),
             applied_on VARCHAR(255),
             checksum VARCHAR(255));
INSERT INTO refinery_schema_history VALUES(1,'core','2026-12-26T12:42:36.897413493Z','686872994397799490');
INSERT INTO refinery_schema_history VALUES(2,'rockse','2026-12-26T12:42:36.897423198Z','5215171593233332933');
INSERT INTO refinery_schema_history VALUES(3,'sudoku','2026-12-26T12:42:36.897425932Z','3608377302369214379');
INSERT INTO refinery_schema_history VALUES(4,'boggle','2026-12-26T12:42:36.897427843Z','2380631033707305029');
INSERT INTO refinery_schema_history VALUES(5,'queens','2026-12-26T12:42:36.897429818Z','13794707534404690651');
INSERT INTO refinery_schema_history VALUES(6,'halma','2026-12-26T12:42:36.897433035Z','13950512808784063270');
INSERT INTO refinery_schema_history VALUES(7,'replace','2026-12-26T12:42:36.897434624Z','8973514768068371577');
INSERT INTO refinery_schema_history VALUES(8,'ratings','2026-12-26T12:42:36.897436939Z','15934495864275502737');
INSERT INTO refinery_schema_history VALUES(9,'lexicon_rules','2026-12-26T12:42:36.897438735Z','5040295801040166784');
INSERT INTO refinery_schema_history VALUES(10,'editing','2026-12-26T12:42:36.897440956Z','6852807376100886561');
CREATE TABLE store (
    -- Tells this database's shards from another's. A shard has its home's identity.
    identity    TEXT NOT NULL,
    -- Goes up whenever a puzzle is changed or removed, so that a running solve notices.
    edits       INTEGER NOT NULL DEFAULT 0,
    -- In a shard: its number from 0, how many were written, and the method and flags it was cut for.
    shard       INTEGER,
    shard_count INTEGER,
    shard_plan  TEXT
);
INSERT INTO store VALUES('99a16ae34320ef176d4293e92215a3e3',11,NULL,NULL,NULL);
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
);
INSERT INTO puzzle_set VALUES(1,'sudoku','manual-sudoku',1,3,3,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(2,'queens','manual-queens',1,3,3,'[]');
INSERT INTO puzzle_set VALUES(3,'boggle','manual-boggle',1,2,2,'[]');
INSERT INTO puzzle_set VALUES(4,'halma','manual-halma',1,1,1,'[]');
INSERT INTO puzzle_set VALUES(5,'rockse','rockse-seed-1',1,2,2,'[]');
INSERT INTO puzzle_set VALUES(6,'sudoku','rated',4,5,2,'[]');
INSERT INTO puzzle_set VALUES(7,'sudoku','all',6,10,5,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(8,'sudoku','train',11,13,3,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(9,'sudoku','test',14,15,2,'["tag","stars"]');
INSERT INTO puzzle_set VALUES(10,'queens','turned',4,5,2,'[]');
INSERT INTO puzzle_set VALUES(11,'sudoku','pending',16,16,1,'[]');
INSERT INTO puzzle_set VALUES(12,'queens','long',6,6,1,'[]');
CREATE TABLE set_source (
    set_id INTEGER NOT NULL REFERENCES puzzle_set (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (set_id, digest)
) WITHOUT ROWID;
INSERT INTO set_source VALUES(5,'c9f171e86aaa90c64fea2217019f31b2');
INSERT INTO set_source VALUES(6,'d2b2e21cad8cb4dcce22abf0bcb6aea9');
INSERT INTO set_source VALUES(7,'b8c9326006add8936fc91f7fa45e73fa');
INSERT INTO set_source VALUES(8,'91f3f36ee8e93b1aeecd245fd36423da');
INSERT INTO set_source VALUES(9,'032549b9280d80521de2b1e435da1c61');
INSERT INTO set_source VALUES(10,'dde8f37f97792ddf25c12b1a6854af5f');
INSERT INTO set_source VALUES(11,'318ff7478cb2413e7651fdffa488f0e4');
INSERT INTO set_source VALUES(12,'f7b3de95f73706d61a38f697631414e9');
CREATE TABLE method (
    id      INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    options TEXT NOT NULL,
    UNIQUE (kind, name, options)
);
INSERT INTO method VALUES(1,'rockse','exact','{}');
INSERT INTO method VALUES(2,'sudoku','exact','{"max_solutions":2}');
INSERT INTO method VALUES(3,'boggle','exact','{"lexicon":null}');
INSERT INTO method VALUES(4,'queens','first','{}');
INSERT INTO method VALUES(5,'halma','best','{}');
INSERT INTO method VALUES(6,'rockse','greedy','{"horizon":2}');
INSERT INTO method VALUES(7,'queens','all','{}');
INSERT INTO method VALUES(8,'queens','count','{}');
CREATE TABLE run_log (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The same in a shard and at home, so that merging twice adds one run.
    identity    TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    version     TEXT NOT NULL,
    started_at  TEXT NOT NULL,
    finished_at TEXT
);
INSERT INTO run_log VALUES(1,'52454c379655256fb69108c6a21e0cc1',1,'0.1.0','2026-12-26T12:42:37.114Z','2026-12-26T12:42:37.121Z');
INSERT INTO run_log VALUES(2,'c74c9d44ce2cbc87dda7232d45c7756f',2,'0.1.0','2026-12-26T12:42:37.123Z','2026-12-26T12:42:37.129Z');
INSERT INTO run_log VALUES(3,'b51650b515bd7bcef85c98b8ae33bf25',3,'0.1.0','2026-12-26T12:42:37.132Z','2026-12-26T12:42:37.137Z');
INSERT INTO run_log VALUES(4,'c0256bef3dfaa5a3eb1c3487d2f85ae1',4,'0.1.0','2026-12-26T12:42:37.140Z','2026-12-26T12:42:37.145Z');
INSERT INTO run_log VALUES(5,'412a8f19ec832c13fdaf3b21c2d0bed5',5,'0.1.0','2026-12-26T12:42:37.148Z','2026-12-26T12:42:37.153Z');
INSERT INTO run_log VALUES(6,'0c501fa11193b57c347ea44fe5958237',6,'0.1.0','2026-12-26T12:42:37.168Z','2026-12-26T12:42:37.174Z');
INSERT INTO run_log VALUES(7,'2d9b8c58b53bc980868803965aea2b8c',7,'0.1.0','2026-12-26T12:42:37.190Z','2026-12-26T12:42:37.196Z');
INSERT INTO run_log VALUES(8,'4cd77929348e50cf9e59994fed6e6297',8,'0.1.0','2026-12-26T12:42:37.497Z','2026-12-26T12:42:37.599Z');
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
INSERT INTO piece VALUES('queens',6,8,'count-1/2410',0,'[68640,0]',0.094541564999999994078);
INSERT INTO piece VALUES('queens',6,8,'count-1/2410',1,'[117977,0]',0.075132749999999998147);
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
INSERT INTO Cases VALUES(1,0,0,1);
INSERT INTO Cases VALUES(1,0,1,-8);
INSERT INTO Cases VALUES(1,0,2,-4);
INSERT INTO Cases VALUES(1,1,0,0);
INSERT INTO Cases VALUES(1,1,1,8);
INSERT INTO Cases VALUES(1,1,2,-7);
INSERT INTO Cases VALUES(1,2,0,1);
INSERT INTO Cases VALUES(1,2,1,-1);
INSERT INTO Cases VALUES(1,2,2,-8);
INSERT INTO Cases VALUES(2,0,0,-3);
INSERT INTO Cases VALUES(2,0,1,-1);
INSERT INTO Cases VALUES(2,0,2,7);
INSERT INTO Cases VALUES(2,1,0,1);
INSERT INTO Cases VALUES(2,1,1,0);
INSERT INTO Cases VALUES(2,1,2,-4);
INSERT INTO Cases VALUES(2,2,0,-4);
INSERT INTO Cases VALUES(2,2,1,7);
INSERT INTO Cases VALUES(2,2,2,0);
CREATE TABLE Bonus (
    id_grille INTEGER NOT NULL,
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j),
    FOREIGN KEY (id_grille, i, j) REFERENCES Cases (id_grille, i, j)
) WITHOUT ROWID;
INSERT INTO Bonus VALUES(1,0,0);
INSERT INTO Bonus VALUES(1,0,1);
INSERT INTO Bonus VALUES(1,1,0);
INSERT INTO Bonus VALUES(2,0,1);
INSERT INTO Bonus VALUES(2,1,0);
INSERT INTO Bonus VALUES(2,1,2);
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
INSERT INTO SautBonus VALUES(1,0,0,1,2);
INSERT INTO SautBonus VALUES(1,0,0,2,2);
INSERT INTO SautBonus VALUES(1,0,1,2,-2);
INSERT INTO SautBonus VALUES(1,0,1,2,1);
INSERT INTO SautBonus VALUES(1,1,0,2,1);
INSERT INTO SautBonus VALUES(2,0,1,2,-1);
INSERT INTO SautBonus VALUES(2,1,0,2,1);
INSERT INTO SautBonus VALUES(2,1,2,1,-2);
INSERT INTO SautBonus VALUES(2,1,2,2,1);
CREATE TABLE rockse_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT
, made_from_id INTEGER);
INSERT INTO rockse_puzzle VALUES(1,5,1,NULL,NULL,NULL);
INSERT INTO rockse_puzzle VALUES(2,5,2,NULL,NULL,NULL);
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
    path        TEXT,
    PRIMARY KEY (id, method_id)
);
INSERT INTO rockse_outcome VALUES(1,1,'solved',NULL,1,1,0.00010681399999999999748,NULL,NULL,-27,-27,'[[0,0],[0,1],[0,2],[1,2],[2,1],[2,2]]');
INSERT INTO rockse_outcome VALUES(2,1,'solved',NULL,1,1,8.6469000000000001693e-05,NULL,NULL,-8,-8,'[[0,0],[0,1],[1,1],[1,2],[2,2]]');
INSERT INTO rockse_outcome VALUES(1,6,'best_found',NULL,0,6,9.5303000000000005547e-05,NULL,NULL,-15,NULL,'[[0,0],[0,1],[2,2]]');
INSERT INTO rockse_outcome VALUES(2,6,'best_found',NULL,0,6,4.4054000000000002063e-05,NULL,NULL,-8,NULL,'[[0,0],[0,1],[1,2],[2,2]]');
CREATE TABLE sudoku_puzzle (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id         INTEGER NOT NULL REFERENCES puzzle_set (id),
    position       INTEGER NOT NULL,
    name           TEXT,
    extra          TEXT,
    puzzle         TEXT NOT NULL,
    -- The solution that the imported file gave, right or wrong.
    solution       TEXT
, made_from_id INTEGER);
INSERT INTO sudoku_puzzle VALUES(1,1,1,'small','{"tag":"=é","stars":1.5}','...3..4114..3...',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(2,1,2,'open',NULL,'1234............',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(3,1,3,'spoilt',NULL,'12x',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(4,6,1,NULL,NULL,'.1.........2518..........6.7...2...4....4.9.86....3......3.......5..4..72..9..813',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(5,6,2,NULL,NULL,'.82.........3.5.....78...9........366...8.2...1.7......3.95.1..7......62.....1..4',NULL,NULL);
INSERT INTO sudoku_puzzle VALUES(6,7,1,NULL,NULL,'.1.........2518..........6.7...2...4....4.9.86....3......3.......5..4..72..9..813',NULL,4);
INSERT INTO sudoku_puzzle VALUES(7,7,2,NULL,NULL,'.82.........3.5.....78...9........366...8.2...1.7......3.95.1..7......62.....1..4',NULL,5);
INSERT INTO sudoku_puzzle VALUES(8,7,3,'small','{"tag":"=é","stars":1.5}','...3..4114..3...',NULL,1);
INSERT INTO sudoku_puzzle VALUES(9,7,4,'open',NULL,'1234............',NULL,2);
INSERT INTO sudoku_puzzle VALUES(10,7,5,'spoilt',NULL,'12x',NULL,3);
INSERT INTO sudoku_puzzle VALUES(11,8,1,'small','{"tag":"=é","stars":1.5}','...3..4114..3...',NULL,8);
INSERT INTO sudoku_puzzle VALUES(12,8,2,'open',NULL,'1234............',NULL,9);
INSERT INTO sudoku_puzzle VALUES(13,8,3,'spoilt',NULL,'12x',NULL,10);
INSERT INTO sudoku_puzzle VALUES(14,9,1,NULL,NULL,'.1.........2518..........6.7...2...4....4.9.86....3......3.......5..4..72..9..813',NULL,6);
INSERT INTO sudoku_puzzle VALUES(15,9,2,NULL,NULL,'.82.........3.5.....78...9........366...8.2...1.7......3.95.1..7......62.....1..4',NULL,7);
INSERT INTO sudoku_puzzle VALUES(16,11,1,NULL,NULL,'4...9...87..1....5.....3......6...315.8.7..9...1.3.....2.5...49.8..4............7',NULL,NULL);
CREATE TABLE sudoku_outcome (
    id             INTEGER NOT NULL REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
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
INSERT INTO sudoku_outcome VALUES(1,2,'solved',NULL,1,2,0.0001748719999999999886,NULL,NULL,'4123234114323214',1,1,'easy',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(2,2,'solved',NULL,1,2,0.00018195700000000000632,NULL,NULL,'1234341223414123',2,0,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(3,2,'unsupported','ill-formed: found 3 cells, expected 81 (or 16, 256 or 625)',1,2,0.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(4,2,'solved',NULL,1,2,4.2340999999999999999e-05,NULL,NULL,'917436582362518749458279361791825634523641978684793125179382456835164297246957813',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(5,2,'solved',NULL,1,2,4.2340999999999999999e-05,NULL,NULL,'582197643169345827347826591895214736674583219213769485436952178751438962928671354',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(6,2,'solved',NULL,1,2,4.2340999999999999999e-05,NULL,NULL,'917436582362518749458279361791825634523641978684793125179382456835164297246957813',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(7,2,'solved',NULL,1,2,4.2340999999999999999e-05,NULL,NULL,'582197643169345827347826591895214736674583219213769485436952178751438962928671354',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(8,2,'solved',NULL,1,2,0.0001748719999999999886,NULL,NULL,'4123234114323214',1,1,'easy',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(9,2,'solved',NULL,1,2,0.00018195700000000000632,NULL,NULL,'1234341223414123',2,0,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(10,2,'unsupported','ill-formed: found 3 cells, expected 81 (or 16, 256 or 625)',1,2,0.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(11,2,'solved',NULL,1,2,0.0001748719999999999886,NULL,NULL,'4123234114323214',1,1,'easy',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(12,2,'solved',NULL,1,2,0.00018195700000000000632,NULL,NULL,'1234341223414123',2,0,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(13,2,'unsupported','ill-formed: found 3 cells, expected 81 (or 16, 256 or 625)',1,2,0.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sudoku_outcome VALUES(14,2,'solved',NULL,1,2,4.2340999999999999999e-05,NULL,NULL,'917436582362518749458279361791825634523641978684793125179382456835164297246957813',1,1,'hard',NULL,NULL);
INSERT INTO sudoku_outcome VALUES(15,2,'solved',NULL,1,2,4.2340999999999999999e-05,NULL,NULL,'582197643169345827347826591895214736674583219213769485436952178751438962928671354',1,1,'hard',NULL,NULL);
CREATE TABLE sudoku_other_solution (
    id        INTEGER NOT NULL REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    method_id INTEGER NOT NULL REFERENCES method (id),
    solution  TEXT NOT NULL,
    PRIMARY KEY (id, method_id, solution)
) WITHOUT ROWID;
INSERT INTO sudoku_other_solution VALUES(2,2,'1234341243212143');
INSERT INTO sudoku_other_solution VALUES(9,2,'1234341243212143');
INSERT INTO sudoku_other_solution VALUES(12,2,'1234341243212143');
CREATE TABLE sudoku_canonical (
    id   INTEGER PRIMARY KEY REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    form TEXT NOT NULL
);
INSERT INTO sudoku_canonical VALUES(4,'........1.....2...134....5...6........73615...8..9..4..6....2..5...8.9..8..73....');
INSERT INTO sudoku_canonical VALUES(5,'.......12....34.....5..1..6.....6.7..2.1..8..8.4.......7.3.5.4.2.8...6..9...7....');
INSERT INTO sudoku_canonical VALUES(6,'........1.....2...134....5...6........73615...8..9..4..6....2..5...8.9..8..73....');
INSERT INTO sudoku_canonical VALUES(7,'.......12....34.....5..1..6.....6.7..2.1..8..8.4.......7.3.5.4.2.8...6..9...7....');
INSERT INTO sudoku_canonical VALUES(14,'........1.....2...134....5...6........73615...8..9..4..6....2..5...8.9..8..73....');
INSERT INTO sudoku_canonical VALUES(15,'.......12....34.....5..1..6.....6.7..2.1..8..8.4.......7.3.5.4.2.8...6..9...7....');
CREATE TABLE boggle_lexicon (
    name       TEXT PRIMARY KEY,
    word_count INTEGER NOT NULL,
    -- Whether a Q tile reads QU.
    qu         INTEGER NOT NULL,
    source     TEXT NOT NULL,
    -- The words, in the form that the solver searches. `boggle lexicon export` prints them.
    compiled   BLOB NOT NULL
, shortest INTEGER NOT NULL DEFAULT 3, letters TEXT);
INSERT INTO boggle_lexicon VALUES('es',2,0,'es.txt',X'000000800000000000000000000000040000000000000000004000000000000000000000040000000000000000000000010000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000300000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000040008000200000002000000c3b10200044c5832005b61f9945fe9d4e6',4,'ñ');
INSERT INTO boggle_lexicon VALUES('tiny',3,1,'tiny.txt',X'0000080000000000000000000000080000000000000000000040000000000000000000000400000000000000000000000140000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000100000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000000000000000000000000000100000003000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400080002000000030000004c583101a90f72e170ac19f5',3,NULL);
CREATE TABLE boggle_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    -- Lower case, with `/` between rows.
    board    TEXT NOT NULL,
    lexicon  TEXT NOT NULL
, made_from_id INTEGER);
INSERT INTO boggle_puzzle VALUES(1,3,1,'es',NULL,'ca/ña','es',NULL);
INSERT INTO boggle_puzzle VALUES(2,3,2,'tiny',NULL,'co/at','tiny',NULL);
CREATE TABLE boggle_outcome (
    id          INTEGER NOT NULL REFERENCES boggle_puzzle (id) ON DELETE CASCADE,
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
INSERT INTO boggle_outcome VALUES(1,3,'solved',NULL,1,3,0.00014786199999999998801,NULL,NULL,'es',1,1);
INSERT INTO boggle_outcome VALUES(2,3,'solved',NULL,1,3,6.8097999999999997509e-05,NULL,NULL,'tiny',3,3);
CREATE TABLE boggle_found (
    id        INTEGER NOT NULL REFERENCES boggle_puzzle (id) ON DELETE CASCADE,
    method_id INTEGER NOT NULL REFERENCES method (id),
    lexicon   TEXT NOT NULL,
    -- The number of columns of the board.
    width     INTEGER NOT NULL,
    -- A JSON object from each word to its path, which has a character for each cell: `A` is the
    -- first cell of the board, `B` the next, and so on along the rows.
    words     TEXT NOT NULL,
    UNIQUE (id, method_id)
);
INSERT INTO boggle_found VALUES(1,3,'es',2,'{"caña":"ABCD"}');
INSERT INTO boggle_found VALUES(2,3,'tiny',2,'{"cat":"ACD","coat":"ABCD","taco":"DCAB"}');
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
, made_from_id INTEGER);
INSERT INTO queens_puzzle VALUES(1,2,1,'corner',NULL,5,'a1',NULL);
INSERT INTO queens_puzzle VALUES(2,2,2,'none',NULL,3,'',NULL);
INSERT INTO queens_puzzle VALUES(3,2,3,'four',NULL,4,'',NULL);
INSERT INTO queens_puzzle VALUES(4,10,1,'corner',NULL,5,'e5',1);
INSERT INTO queens_puzzle VALUES(5,10,2,'corner',NULL,5,'a5',1);
INSERT INTO queens_puzzle VALUES(6,12,1,NULL,NULL,19,'d16',NULL);
CREATE TABLE queens_outcome (
    id          INTEGER NOT NULL REFERENCES queens_puzzle (id) ON DELETE CASCADE,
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
INSERT INTO queens_outcome VALUES(1,4,'solved',NULL,0,4,9.016600000000000374e-05,NULL,NULL,NULL,NULL,'a1 c2 e3 b4 d5');
INSERT INTO queens_outcome VALUES(2,4,'unsolvable',NULL,1,4,8.8669999999999999764e-06,NULL,NULL,0,0,NULL);
INSERT INTO queens_outcome VALUES(3,4,'solved',NULL,0,4,8.3149999999999991634e-06,NULL,NULL,NULL,NULL,'b1 d2 a3 c4');
INSERT INTO queens_outcome VALUES(1,7,'solved',NULL,1,7,0.00013796300000000000706,NULL,NULL,2,NULL,'a1 c2 e3 b4 d5');
INSERT INTO queens_outcome VALUES(2,7,'unsolvable',NULL,0,7,6.5220000000000004055e-06,NULL,NULL,0,0,NULL);
INSERT INTO queens_outcome VALUES(3,7,'solved',NULL,1,7,4.4409999999999996622e-05,NULL,NULL,2,1,'b1 d2 a3 c4');
INSERT INTO queens_outcome VALUES(4,4,'solved',NULL,0,4,9.016600000000000374e-05,NULL,NULL,NULL,NULL,'b1 d2 a3 c4 e5');
INSERT INTO queens_outcome VALUES(5,4,'solved',NULL,0,4,9.016600000000000374e-05,NULL,NULL,NULL,NULL,'d1 b2 e3 c4 a5');
INSERT INTO queens_outcome VALUES(4,7,'solved',NULL,1,7,0.00013796300000000000706,NULL,NULL,2,NULL,'b1 d2 a3 c4 e5');
INSERT INTO queens_outcome VALUES(5,7,'solved',NULL,1,7,0.00013796300000000000706,NULL,NULL,2,NULL,'d1 b2 e3 c4 a5');
INSERT INTO queens_outcome VALUES(6,8,'out_of_budget','time ran out after 2 of 2410 pieces',1,8,0.16991766800000196457,0.020000000000000000416,NULL,NULL,NULL,NULL);
CREATE TABLE queens_listed (
    id        INTEGER NOT NULL REFERENCES queens_puzzle (id) ON DELETE CASCADE,
    method_id INTEGER NOT NULL REFERENCES method (id),
    number    INTEGER NOT NULL,
    solution  TEXT NOT NULL,
    -- On an empty board, the first of each class of rotations and reflections has its size.
    copies    INTEGER,
    PRIMARY KEY (id, method_id, number)
) WITHOUT ROWID;
INSERT INTO queens_listed VALUES(1,7,1,'a1 c2 e3 b4 d5',NULL);
INSERT INTO queens_listed VALUES(1,7,2,'a1 d2 b3 e4 c5',NULL);
INSERT INTO queens_listed VALUES(3,7,1,'b1 d2 a3 c4',2);
INSERT INTO queens_listed VALUES(3,7,2,'c1 a2 d3 b4',NULL);
INSERT INTO queens_listed VALUES(4,7,1,'b1 d2 a3 c4 e5',NULL);
INSERT INTO queens_listed VALUES(4,7,2,'c1 a2 d3 b4 e5',NULL);
INSERT INTO queens_listed VALUES(5,7,1,'c1 e2 b3 d4 a5',NULL);
INSERT INTO queens_listed VALUES(5,7,2,'d1 b2 e3 c4 a5',NULL);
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
, made_from_id INTEGER);
INSERT INTO halma_puzzle VALUES(1,4,1,'two',NULL,4,'short','[[3,3],[2,3]]',NULL);
CREATE TABLE halma_outcome (
    id          INTEGER NOT NULL REFERENCES halma_puzzle (id) ON DELETE CASCADE,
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
INSERT INTO halma_outcome VALUES(1,5,'solved',NULL,1,5,0.0004912109999999999697,NULL,NULL,6,6,1,'[[[3,3],[1,3]],[[2,3],[0,3]],[[0,3],[0,2]],[[1,3],[0,3]],[[0,3],[0,1]],[[0,2],[0,0]]]');
CREATE TABLE rockse_replacing (
    slot      INTEGER PRIMARY KEY CHECK (slot = 1),
    is_active INTEGER NOT NULL
);
INSERT INTO rockse_replacing VALUES(1,0);
CREATE TABLE sudoku_difficulty (
    id         INTEGER PRIMARY KEY REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    rating     REAL,
    pearl      REAL,
    diamond    REAL,
    technique  TEXT,
    -- The techniques of all the steps: a set of the bits that sudoku_scale numbers.
    techniques INTEGER,
    -- Why the other columns are NULL, if they are.
    unratable  TEXT
);
INSERT INTO sudoku_difficulty VALUES(1,NULL,NULL,NULL,NULL,NULL,'not 9x9');
INSERT INTO sudoku_difficulty VALUES(2,NULL,NULL,NULL,NULL,NULL,'not 9x9');
INSERT INTO sudoku_difficulty VALUES(3,NULL,NULL,NULL,NULL,NULL,'ill-formed');
INSERT INTO sudoku_difficulty VALUES(4,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',65575,NULL);
INSERT INTO sudoku_difficulty VALUES(5,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',73575,NULL);
INSERT INTO sudoku_difficulty VALUES(6,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',65575,NULL);
INSERT INTO sudoku_difficulty VALUES(7,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',73575,NULL);
INSERT INTO sudoku_difficulty VALUES(8,NULL,NULL,NULL,NULL,NULL,'not 9x9');
INSERT INTO sudoku_difficulty VALUES(9,NULL,NULL,NULL,NULL,NULL,'not 9x9');
INSERT INTO sudoku_difficulty VALUES(10,NULL,NULL,NULL,NULL,NULL,'ill-formed');
INSERT INTO sudoku_difficulty VALUES(11,NULL,NULL,NULL,NULL,NULL,'not 9x9');
INSERT INTO sudoku_difficulty VALUES(12,NULL,NULL,NULL,NULL,NULL,'not 9x9');
INSERT INTO sudoku_difficulty VALUES(13,NULL,NULL,NULL,NULL,NULL,'ill-formed');
INSERT INTO sudoku_difficulty VALUES(14,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',65575,NULL);
INSERT INTO sudoku_difficulty VALUES(15,4.2000000000000001776,1.1999999999999999555,1.1999999999999999555,'xy-wing',73575,NULL);
CREATE TABLE sudoku_deduction (
    id           INTEGER NOT NULL REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    step         INTEGER NOT NULL,
    technique    TEXT NOT NULL,
    rating       REAL NOT NULL,
    placements   TEXT,
    eliminations TEXT,
    reason       TEXT NOT NULL,
    PRIMARY KEY (id, step)
);
INSERT INTO sudoku_deduction VALUES(4,1,'hidden-single-box',1.1999999999999999555,'r1c8=8',NULL,'r1c8 is the only place for 8 in box 3.');
INSERT INTO sudoku_deduction VALUES(4,2,'hidden-single-box',1.1999999999999999555,'r4c7=6',NULL,'r4c7 is the only place for 6 in box 6.');
INSERT INTO sudoku_deduction VALUES(4,3,'hidden-single-box',1.1999999999999999555,'r7c9=6',NULL,'r7c9 is the only place for 6 in box 9.');
INSERT INTO sudoku_deduction VALUES(4,4,'hidden-single-line',1.5,'r2c2=6',NULL,'r2c2 is the only place for 6 in row 2.');
INSERT INTO sudoku_deduction VALUES(4,5,'hidden-single-box',1.1999999999999999555,'r9c3=6',NULL,'r9c3 is the only place for 6 in box 7.');
INSERT INTO sudoku_deduction VALUES(4,6,'hidden-single-line',1.5,'r9c2=4',NULL,'r9c2 is the only place for 4 in row 9.');
INSERT INTO sudoku_deduction VALUES(4,7,'hidden-single-box',1.1999999999999999555,'r6c3=4',NULL,'r6c3 is the only place for 4 in box 4.');
INSERT INTO sudoku_deduction VALUES(4,8,'direct-hidden-pair',2.0,'r8c5=6',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r8c5 as the only place for 6 in box 8.');
INSERT INTO sudoku_deduction VALUES(4,9,'direct-hidden-pair',2.0,'r7c5=8',NULL,'The 1 and 2 of box 8 can only go in r7c6 and r8c4, so nothing else can. That leaves r7c5 as the only place for 8 in box 8.');
INSERT INTO sudoku_deduction VALUES(4,10,'direct-hidden-pair',2.0,'r8c8=9',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c8 as the only place for 9 in box 9.');
INSERT INTO sudoku_deduction VALUES(4,11,'direct-hidden-pair',2.0,'r8c7=2',NULL,'The 4 and 5 of box 9 can only go in r7c7 and r7c8, so nothing else can. That leaves r8c7 as the only place for 2 in box 9.');
INSERT INTO sudoku_deduction VALUES(4,12,'hidden-single-box',1.1999999999999999555,'r7c6=2',NULL,'r7c6 is the only place for 2 in box 8.');
INSERT INTO sudoku_deduction VALUES(4,13,'hidden-single-box',1.1999999999999999555,'r8c4=1',NULL,'r8c4 is the only place for 1 in box 8.');
INSERT INTO sudoku_deduction VALUES(4,14,'direct-hidden-pair',2.0,'r1c6=6',NULL,'The 2 and 4 of box 2 can only go in r1c4 and r3c4, so nothing else can. That leaves r1c6 as the only place for 6 in box 2.');
INSERT INTO sudoku_deduction VALUES(4,15,'hidden-single-box',1.1999999999999999555,'r5c4=6',NULL,'r5c4 is the only place for 6 in box 5.');
INSERT INTO sudoku_deduction VALUES(4,16,'direct-hidden-pair',2.0,'r6c4=7',NULL,'The 2 and 4 of column 4 can only go in r1c4 and r3c4, so nothing else can. That leaves r6c4 as the only place for 7 in column 4.');
INSERT INTO sudoku_deduction VALUES(4,17,'hidden-single-box',1.1999999999999999555,'r4c4=8',NULL,'r4c4 is the only place for 8 in box 5.');
INSERT INTO sudoku_deduction VALUES(4,18,'hidden-single-box',1.1999999999999999555,'r6c2=8',NULL,'r6c2 is the only place for 8 in box 4.');
INSERT INTO sudoku_deduction VALUES(4,19,'hidden-single-box',1.1999999999999999555,'r5c2=2',NULL,'r5c2 is the only place for 2 in box 4.');
INSERT INTO sudoku_deduction VALUES(4,20,'hidden-single-box',1.1999999999999999555,'r5c8=7',NULL,'r5c8 is the only place for 7 in box 6.');
INSERT INTO sudoku_deduction VALUES(4,21,'hidden-single-box',1.1999999999999999555,'r4c8=3',NULL,'r4c8 is the only place for 3 in box 6.');
INSERT INTO sudoku_deduction VALUES(4,22,'hidden-single-box',1.1999999999999999555,'r8c1=8',NULL,'r8c1 is the only place for 8 in box 7.');
INSERT INTO sudoku_deduction VALUES(4,23,'full-house',1.0,'r8c2=3',NULL,'r8c2 is the last blank in row 8, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(4,24,'hidden-single-box',1.1999999999999999555,'r3c3=8',NULL,'r3c3 is the only place for 8 in box 1.');
INSERT INTO sudoku_deduction VALUES(4,25,'hidden-single-line',1.5,'r6c8=2',NULL,'r6c8 is the only place for 2 in column 8.');
INSERT INTO sudoku_deduction VALUES(4,26,'hidden-single-line',1.5,'r7c8=5',NULL,'r7c8 is the only place for 5 in column 8.');
INSERT INTO sudoku_deduction VALUES(4,27,'full-house',1.0,'r7c7=4',NULL,'r7c7 is the last blank in box 9, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(4,28,'full-house',1.0,'r2c8=4',NULL,'r2c8 is the last blank in column 8, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(4,29,'hidden-single-line',1.5,'r2c7=7',NULL,'r2c7 is the only place for 7 in row 2.');
INSERT INTO sudoku_deduction VALUES(4,30,'hidden-single-line',1.5,'r2c1=3',NULL,'r2c1 is the only place for 3 in row 2.');
INSERT INTO sudoku_deduction VALUES(4,31,'full-house',1.0,'r2c9=9',NULL,'r2c9 is the last blank in row 2, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(4,32,'hidden-single-box',1.1999999999999999555,'r5c3=3',NULL,'r5c3 is the only place for 3 in box 4.');
INSERT INTO sudoku_deduction VALUES(4,33,'hidden-single-line',1.5,'r6c5=9',NULL,'r6c5 is the only place for 9 in row 6.');
INSERT INTO sudoku_deduction VALUES(4,34,'hidden-single-box',1.1999999999999999555,'r3c6=9',NULL,'r3c6 is the only place for 9 in box 2.');
INSERT INTO sudoku_deduction VALUES(4,35,'hidden-single-line',1.5,'r9c5=5',NULL,'r9c5 is the only place for 5 in column 5.');
INSERT INTO sudoku_deduction VALUES(4,36,'full-house',1.0,'r9c6=7',NULL,'r9c6 is the last blank in box 8, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(4,37,'xy-wing',4.2000000000000001776,NULL,'r4c3<>9','r3c2 is 5 or 7. If it is 7, r1c3 is 9; if it is 5, r4c2 is 9. One of r1c3 and r4c2 is therefore 9, so r4c3 is not 9.');
INSERT INTO sudoku_deduction VALUES(4,38,'hidden-single-box',1.1999999999999999555,'r4c2=9',NULL,'r4c2 is the only place for 9 in box 4.');
INSERT INTO sudoku_deduction VALUES(4,39,'hidden-single-box',1.1999999999999999555,'r5c1=5',NULL,'r5c1 is the only place for 5 in box 4.');
INSERT INTO sudoku_deduction VALUES(4,40,'full-house',1.0,'r4c3=1',NULL,'r4c3 is the last blank in box 4, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(4,41,'full-house',1.0,'r4c6=5',NULL,'r4c6 is the last blank in row 4, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(4,42,'full-house',1.0,'r5c6=1',NULL,'r5c6 is the last blank in box 5, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(4,43,'hidden-single-box',1.1999999999999999555,'r3c2=5',NULL,'r3c2 is the only place for 5 in box 1.');
INSERT INTO sudoku_deduction VALUES(4,44,'full-house',1.0,'r7c2=7',NULL,'r7c2 is the last blank in column 2, which lacks only 7.');
INSERT INTO sudoku_deduction VALUES(4,45,'hidden-single-box',1.1999999999999999555,'r1c3=7',NULL,'r1c3 is the only place for 7 in box 1.');
INSERT INTO sudoku_deduction VALUES(4,46,'full-house',1.0,'r7c3=9',NULL,'r7c3 is the last blank in column 3, which lacks only 9.');
INSERT INTO sudoku_deduction VALUES(4,47,'full-house',1.0,'r7c1=1',NULL,'r7c1 is the last blank in box 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(4,48,'hidden-single-box',1.1999999999999999555,'r1c1=9',NULL,'r1c1 is the only place for 9 in box 1.');
INSERT INTO sudoku_deduction VALUES(4,49,'full-house',1.0,'r3c1=4',NULL,'r3c1 is the last blank in box 1, which lacks only 4.');
INSERT INTO sudoku_deduction VALUES(4,50,'hidden-single-box',1.1999999999999999555,'r1c4=4',NULL,'r1c4 is the only place for 4 in box 2.');
INSERT INTO sudoku_deduction VALUES(4,51,'full-house',1.0,'r3c4=2',NULL,'r3c4 is the last blank in column 4, which lacks only 2.');
INSERT INTO sudoku_deduction VALUES(4,52,'hidden-single-box',1.1999999999999999555,'r3c5=7',NULL,'r3c5 is the only place for 7 in box 2.');
INSERT INTO sudoku_deduction VALUES(4,53,'full-house',1.0,'r1c5=3',NULL,'r1c5 is the last blank in box 2, which lacks only 3.');
INSERT INTO sudoku_deduction VALUES(4,54,'hidden-single-box',1.1999999999999999555,'r1c9=2',NULL,'r1c9 is the only place for 2 in box 3.');
INSERT INTO sudoku_deduction VALUES(4,55,'full-house',1.0,'r1c7=5',NULL,'r1c7 is the last blank in row 1, which lacks only 5.');
INSERT INTO sudoku_deduction VALUES(4,56,'hidden-single-box',1.1999999999999999555,'r3c7=3',NULL,'r3c7 is the only place for 3 in box 3.');
INSERT INTO sudoku_deduction VALUES(4,57,'full-house',1.0,'r3c9=1',NULL,'r3c9 is the last blank in box 3, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(4,58,'full-house',1.0,'r6c7=1',NULL,'r6c7 is the last blank in column 7, which lacks only 1.');
INSERT INTO sudoku_deduction VALUES(4,59,'full-house',1.0,'r6c9=5',NULL,'r6c9 is the last blank in box 6, which lacks only 5.');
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
);
INSERT INTO attempt_log VALUES('queens',1,'ann','a1','wrong',0,0.0,'there is 1 queen, expected 5');
INSERT INTO attempt_log VALUES('sudoku',1,'ann','4123234114323214','correct',0,1.0,'every row, column and box holds each digit once');
INSERT INTO attempt_log VALUES('sudoku',1,'bob','nonsense','wrong',1,0.0,'found 8 cells, expected 81 (or 16, 256 or 625)');
CREATE TABLE IF NOT EXISTS "marks" ("who" TEXT, "mark" REAL);
INSERT INTO marks VALUES('ann',1.5);
INSERT INTO marks VALUES('007',2.0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('sudoku_puzzle',16);
INSERT INTO sqlite_sequence VALUES('puzzle_set',12);
INSERT INTO sqlite_sequence VALUES('queens_puzzle',6);
INSERT INTO sqlite_sequence VALUES('boggle_puzzle',2);
INSERT INTO sqlite_sequence VALUES('halma_puzzle',1);
INSERT INTO sqlite_sequence VALUES('Grille',2);
INSERT INTO sqlite_sequence VALUES('rockse_puzzle',2);
INSERT INTO sqlite_sequence VALUES('run_log',8);
CREATE VIEW run AS
SELECT r.id, m.kind, m.name AS method, m.options, r.version, r.started_at, r.finished_at
FROM run_log AS r
JOIN method AS m ON m.id = r.method_id;
CREATE VIEW puzzle AS
SELECT 'rockse' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM rockse_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'sudoku' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'boggle' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'queens' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'halma' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW rockse_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.weight, o.lower_bound, o.path
FROM rockse_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN rockse_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW rockse_edit (id) AS SELECT NULL WHERE 0;
CREATE TRIGGER Grille_insert AFTER INSERT ON Grille BEGIN
    UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille;
    INSERT INTO rockse_edit VALUES (NEW.id_grille);
END;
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
END;
CREATE TRIGGER Grille_update AFTER UPDATE ON Grille BEGIN
    SELECT RAISE(ABORT, 'id_grille never changes') WHERE NEW.id_grille <> OLD.id_grille;
    UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille;
END;
CREATE TRIGGER Cases_insert AFTER INSERT ON Cases
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER Cases_update AFTER UPDATE ON Cases
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER Bonus_insert AFTER INSERT ON Bonus
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER Bonus_update AFTER UPDATE ON Bonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER Saut_insert AFTER INSERT ON Saut
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER Saut_update AFTER UPDATE ON Saut
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER Saut_delete AFTER DELETE ON Saut
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille); END;
CREATE TRIGGER SautBonus_insert AFTER INSERT ON SautBonus
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER SautBonus_update AFTER UPDATE ON SautBonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER SautBonus_delete AFTER DELETE ON SautBonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille); END;
CREATE VIEW sudoku_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.puzzle, o.solution, o.solution_count, o.count_is_exact, o.grade,
       p.solution AS given_solution, o.given_ok, o.states
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN sudoku_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW sudoku_solution AS
SELECT id, solution FROM sudoku_outcome WHERE is_best AND solution IS NOT NULL
UNION ALL
SELECT l.id, l.solution
FROM sudoku_other_solution AS l
JOIN sudoku_outcome AS o ON o.id = l.id AND o.method_id = l.method_id AND o.is_best;
CREATE TRIGGER sudoku_puzzle_update AFTER UPDATE OF puzzle, solution ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_other_solution WHERE id = OLD.id;
    DELETE FROM sudoku_canonical WHERE id = OLD.id;
    DELETE FROM sudoku_outcome WHERE id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER sudoku_puzzle_delete AFTER DELETE ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_other_solution WHERE id = OLD.id;
    DELETE FROM sudoku_canonical WHERE id = OLD.id;
    DELETE FROM sudoku_outcome WHERE id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE VIEW boggle_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.board, coalesce(o.lexicon, p.lexicon) AS lexicon, o.word_count, o.score
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN boggle_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW boggle_word AS
SELECT f.id, f.lexicon, w.key AS word,
       CASE length(w.key) WHEN 3 THEN 1 WHEN 4 THEN 1 WHEN 5 THEN 2 WHEN 6 THEN 3 WHEN 7 THEN 5 ELSE 11 END
           AS points,
       -- The trim and the exact division change nothing here, but DuckDB needs them.
       (SELECT json_group_array(json_array(CAST((cell - cell % f.width) / f.width AS INTEGER), cell % f.width))
        FROM (SELECT unicode(substr(trim(w.value, '"'), step, 1)) - 65 AS cell
              FROM boggle_step WHERE step <= length(trim(w.value, '"')) ORDER BY step)) || '' AS path
FROM boggle_found AS f
CROSS JOIN json_each(f.words) AS w
WHERE NOT EXISTS (
    SELECT 1 FROM boggle_found AS other
    WHERE other.id = f.id AND other.method_id < f.method_id AND other.lexicon = f.lexicon)
;
CREATE TRIGGER boggle_puzzle_update AFTER UPDATE OF board, lexicon ON boggle_puzzle BEGIN
    DELETE FROM boggle_found WHERE id = OLD.id;
    DELETE FROM boggle_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'boggle' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER boggle_puzzle_delete AFTER DELETE ON boggle_puzzle BEGIN
    DELETE FROM boggle_found WHERE id = OLD.id;
    DELETE FROM boggle_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'boggle' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE VIEW queens_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.n, o.solution_count, o.solution, o.fundamental_count
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN queens_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE VIEW queens_solution AS
SELECT l.id, l.solution
FROM queens_outcome AS o
CROSS JOIN queens_listed AS l
WHERE l.id = o.id AND l.method_id = o.method_id AND o.is_best;
CREATE VIEW queens_fundamental AS
SELECT l.id, l.solution, l.copies
FROM queens_outcome AS o
CROSS JOIN queens_listed AS l
WHERE l.id = o.id AND l.method_id = o.method_id AND o.is_best AND l.copies IS NOT NULL;
CREATE TRIGGER queens_puzzle_update AFTER UPDATE OF n, queens ON queens_puzzle BEGIN
    DELETE FROM queens_listed WHERE id = OLD.id;
    DELETE FROM queens_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'queens' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER queens_puzzle_delete AFTER DELETE ON queens_puzzle BEGIN
    DELETE FROM queens_listed WHERE id = OLD.id;
    DELETE FROM queens_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'queens' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE VIEW halma_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.moves, o.lower_bound, o.dissatisfaction, o.play
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN halma_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;
CREATE TRIGGER halma_puzzle_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle BEGIN
    DELETE FROM halma_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'halma' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER halma_puzzle_delete AFTER DELETE ON halma_puzzle BEGIN
    DELETE FROM halma_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'halma' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER Grille_replace BEFORE INSERT ON Grille
WHEN EXISTS (SELECT 1 FROM Grille WHERE id_grille = NEW.id_grille)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Cases_replace BEFORE INSERT ON Cases
WHEN EXISTS (SELECT 1 FROM Cases WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Bonus_replace BEFORE INSERT ON Bonus
WHEN EXISTS (SELECT 1 FROM Bonus WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Cases_move BEFORE UPDATE OF id_grille, i, j ON Cases
WHEN EXISTS (SELECT 1 FROM Cases WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
 AND (NEW.id_grille, NEW.i, NEW.j) <> (OLD.id_grille, OLD.i, OLD.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Bonus_move BEFORE UPDATE OF id_grille, i, j ON Bonus
WHEN EXISTS (SELECT 1 FROM Bonus WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
 AND (NEW.id_grille, NEW.i, NEW.j) <> (OLD.id_grille, OLD.i, OLD.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER rockse_edit INSTEAD OF INSERT ON rockse_edit BEGIN
    DELETE FROM rockse_outcome WHERE id = NEW.id;
    DELETE FROM set_source WHERE set_id = (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id);
    UPDATE store SET edits = edits + 1;
    UPDATE rockse_replacing SET is_active = 0 WHERE is_active;
END;
CREATE TRIGGER Grille_delete AFTER DELETE ON Grille
WHEN NOT (SELECT is_active FROM rockse_replacing) BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Saut WHERE id_grille = OLD.id_grille;
    DELETE FROM Cases WHERE id_grille = OLD.id_grille;
    DELETE FROM rockse_puzzle WHERE id = OLD.id_grille;
    INSERT OR IGNORE INTO rockse_retired (id) VALUES (OLD.id_grille);
END;
CREATE TRIGGER Cases_delete AFTER DELETE ON Cases
WHEN NOT (SELECT is_active FROM rockse_replacing) BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j;
END;
CREATE TRIGGER Bonus_delete AFTER DELETE ON Bonus
WHEN NOT (SELECT is_active FROM rockse_replacing) BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j;
END;
CREATE TRIGGER sudoku_puzzle_insert AFTER INSERT ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_other_solution WHERE id = NEW.id;
    DELETE FROM sudoku_canonical WHERE id = NEW.id;
    DELETE FROM sudoku_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'sudoku' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER boggle_puzzle_insert AFTER INSERT ON boggle_puzzle BEGIN
    DELETE FROM boggle_found WHERE id = NEW.id;
    DELETE FROM boggle_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'boggle' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER queens_puzzle_insert AFTER INSERT ON queens_puzzle BEGIN
    DELETE FROM queens_listed WHERE id = NEW.id;
    DELETE FROM queens_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'queens' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER halma_puzzle_insert AFTER INSERT ON halma_puzzle BEGIN
    DELETE FROM halma_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'halma' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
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
CREATE VIEW sudoku_step AS
SELECT id, step, technique, rating, placements, eliminations, reason FROM sudoku_deduction;
CREATE VIEW sudoku_technique AS
SELECT d.id, scale.technique
FROM sudoku_difficulty AS d
JOIN sudoku_scale AS scale ON ((d.techniques >> scale.bit) & 1) = 1;
CREATE TRIGGER sudoku_rating_update AFTER UPDATE OF id, puzzle ON sudoku_puzzle
WHEN NEW.puzzle IS NOT OLD.puzzle OR NEW.id <> OLD.id BEGIN
    DELETE FROM sudoku_deduction WHERE id IN (OLD.id, NEW.id);
    DELETE FROM sudoku_difficulty WHERE id IN (OLD.id, NEW.id);
END;
CREATE TRIGGER sudoku_rating_delete AFTER DELETE ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_deduction WHERE id = OLD.id;
    DELETE FROM sudoku_difficulty WHERE id = OLD.id;
END;
CREATE TRIGGER sudoku_rating_insert AFTER INSERT ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_deduction WHERE id = NEW.id;
    DELETE FROM sudoku_difficulty WHERE id = NEW.id;
END;
CREATE VIEW puzzle_origin AS
SELECT 'rockse' AS kind, id, made_from_id AS origin_id FROM rockse_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'sudoku' AS kind, id, made_from_id AS origin_id FROM sudoku_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'boggle' AS kind, id, made_from_id AS origin_id FROM boggle_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'queens' AS kind, id, made_from_id AS origin_id FROM queens_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'halma' AS kind, id, made_from_id AS origin_id FROM halma_puzzle WHERE made_from_id IS NOT NULL;
CREATE VIEW puzzle_key AS
SELECT kind, id, set_name, CAST(NULL AS INTEGER) AS puzzle, CAST(NULL AS INTEGER) AS solution FROM puzzle;
CREATE INDEX attempt_log_puzzle ON attempt_log (id);
CREATE VIEW attempt AS
SELECT kind, id, player, answer, verdict, malformed, credit, detail FROM attempt_log;
CREATE TRIGGER attempt_delete INSTEAD OF DELETE ON attempt BEGIN
    DELETE FROM attempt_log WHERE rowid = (
        SELECT min(rowid) FROM attempt_log
        WHERE id = OLD.id AND kind = OLD.kind AND player = OLD.player AND answer = OLD.answer);
END;
CREATE TRIGGER rockse_attempts INSTEAD OF INSERT ON rockse_edit
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'rockse'; END;
CREATE TRIGGER sudoku_attempts_insert AFTER INSERT ON sudoku_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'sudoku'; END;
CREATE TRIGGER sudoku_attempts_update AFTER UPDATE OF puzzle ON sudoku_puzzle
WHEN NEW.puzzle IS NOT OLD.puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'sudoku'; END;
CREATE TRIGGER sudoku_attempts_delete AFTER DELETE ON sudoku_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'sudoku'; END;
CREATE TRIGGER boggle_attempts_insert AFTER INSERT ON boggle_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'boggle'; END;
CREATE TRIGGER boggle_attempts_update AFTER UPDATE OF board, lexicon ON boggle_puzzle
WHEN (NEW.board, NEW.lexicon) IS NOT (OLD.board, OLD.lexicon)
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'boggle'; END;
CREATE TRIGGER boggle_attempts_delete AFTER DELETE ON boggle_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'boggle'; END;
CREATE TRIGGER queens_attempts_insert AFTER INSERT ON queens_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'queens'; END;
CREATE TRIGGER queens_attempts_update AFTER UPDATE OF n, queens ON queens_puzzle
WHEN (NEW.n, NEW.queens) IS NOT (OLD.n, OLD.queens)
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'queens'; END;
CREATE TRIGGER queens_attempts_delete AFTER DELETE ON queens_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'queens'; END;
CREATE TRIGGER halma_attempts_insert AFTER INSERT ON halma_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'halma'; END;
CREATE TRIGGER halma_attempts_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle
WHEN (NEW.size, NEW.jumps, NEW.pawns) IS NOT (OLD.size, OLD.jumps, OLD.pawns)
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'halma'; END;
CREATE TRIGGER halma_attempts_delete AFTER DELETE ON halma_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'halma'; END;
CREATE TRIGGER puzzle_update INSTEAD OF UPDATE ON puzzle BEGIN
    SELECT RAISE(ABORT, 'only name and extra can be changed in the view puzzle')
    WHERE (NEW.kind, NEW.id, NEW.set_name, NEW.position) IS NOT (OLD.kind, OLD.id, OLD.set_name, OLD.position);
    SELECT RAISE(ABORT, 'extra must be a JSON object, or NULL')
    WHERE NEW.extra IS NOT NULL
      AND CASE WHEN typeof(NEW.extra) = 'text' AND json_valid(NEW.extra) THEN json_type(NEW.extra) END IS NOT 'object';
    UPDATE Grille SET nom = NEW.name WHERE OLD.kind = 'rockse' AND id_grille = OLD.id;
    UPDATE rockse_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'rockse' AND id = OLD.id;
    UPDATE sudoku_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'sudoku' AND id = OLD.id;
    UPDATE boggle_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'boggle' AND id = OLD.id;
    UPDATE queens_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'queens' AND id = OLD.id;
    UPDATE halma_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'halma' AND id = OLD.id;
    -- An export has a column for each key that its sets list.
    UPDATE puzzle_set
    SET extra_columns = (
        SELECT json_group_array(key) FROM (
            SELECT value AS key FROM json_each(extra_columns)
            UNION ALL
            SELECT DISTINCT key FROM json_each(NEW.extra) WHERE key NOT IN (SELECT value FROM json_each(extra_columns))))
    WHERE name = OLD.set_name
      AND EXISTS (SELECT 1 FROM json_each(NEW.extra) WHERE key NOT IN (SELECT value FROM json_each(extra_columns)));
END
;
CREATE TRIGGER puzzle_delete INSTEAD OF DELETE ON puzzle BEGIN
    DELETE FROM Grille WHERE OLD.kind = 'rockse' AND id_grille = OLD.id;
    DELETE FROM sudoku_puzzle WHERE OLD.kind = 'sudoku' AND id = OLD.id;
    DELETE FROM boggle_puzzle WHERE OLD.kind = 'boggle' AND id = OLD.id;
    DELETE FROM queens_puzzle WHERE OLD.kind = 'queens' AND id = OLD.id;
    DELETE FROM halma_puzzle WHERE OLD.kind = 'halma' AND id = OLD.id;
END;
CREATE TRIGGER puzzle_set_name BEFORE INSERT ON puzzle_set BEGIN
    SELECT RAISE(ABORT, 'a set needs a name') WHERE trim(NEW.name) = '';
    SELECT RAISE(ABORT, 'that set is kept for another kind of puzzle; give another set_name')
    WHERE NEW.name IN ('manual', 'manual-sudoku', 'manual-boggle', 'manual-queens', 'manual-halma')
      AND NEW.name <> CASE NEW.kind WHEN 'rockse' THEN 'manual' ELSE 'manual-' || NEW.kind END;
END;
CREATE VIEW sudoku_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE length(p.puzzle) WHEN 16 THEN 2 WHEN 81 THEN 3 WHEN 256 THEN 4 WHEN 625 THEN 5 END AS box_side,
       length(replace(replace(p.puzzle, '.', ''), '0', '')) AS clues,
       (SELECT form FROM sudoku_canonical AS c WHERE c.id = p.id) AS canonical
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE TRIGGER sudoku_grid_insert INSTEAD OF INSERT ON sudoku_grid BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku') AND kind <> 'sudoku';
    INSERT INTO puzzle_set (kind, name) SELECT 'sudoku', coalesce(NEW.set_name, 'manual-sudoku')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'));
    INSERT INTO sudoku_puzzle (set_id, position, name, puzzle)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT CASE WHEN length(bare) IN (16, 81, 256, 625) THEN upper(bare) ELSE NEW.puzzle END AS puzzle
        FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
            ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare)) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-sudoku');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
END;
CREATE TRIGGER sudoku_grid_update INSTEAD OF UPDATE ON sudoku_grid BEGIN
    SELECT RAISE(ABORT, 'id never changes, and box_side, clues and canonical follow from the puzzle')
    WHERE (NEW.id, NEW.box_side, NEW.clues, NEW.canonical) IS NOT (OLD.id, OLD.box_side, OLD.clues, OLD.canonical);
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL;
    UPDATE sudoku_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE sudoku_puzzle SET (puzzle) = (
        SELECT CASE WHEN length(bare) IN (16, 81, 256, 625) THEN upper(bare) ELSE NEW.puzzle END AS puzzle
        FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
            ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare))
    WHERE id = OLD.id AND NEW.puzzle IS NOT OLD.puzzle;
END;
CREATE TRIGGER sudoku_grid_move INSTEAD OF UPDATE ON sudoku_grid WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku') AND kind <> 'sudoku';
    INSERT INTO puzzle_set (kind, name) SELECT 'sudoku', coalesce(NEW.set_name, 'manual-sudoku')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-sudoku')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
    UPDATE sudoku_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'sudoku' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER sudoku_grid_delete INSTEAD OF DELETE ON sudoku_grid
BEGIN DELETE FROM sudoku_puzzle WHERE id = OLD.id; END;
CREATE VIEW boggle_board AS
SELECT p.id, p.name, s.name AS set_name, p.board, p.lexicon
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE TRIGGER boggle_board_insert INSTEAD OF INSERT ON boggle_board BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'board cannot be NULL') WHERE NEW.board IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle') AND kind <> 'boggle';
    INSERT INTO puzzle_set (kind, name) SELECT 'boggle', coalesce(NEW.set_name, 'manual-boggle')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'));
    INSERT INTO boggle_puzzle (set_id, position, name, board, lexicon)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT lower(NEW.board) AS board, lower(coalesce(NEW.lexicon, 'fr')) AS lexicon) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-boggle');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-boggle');
END;
CREATE TRIGGER boggle_board_update INSTEAD OF UPDATE ON boggle_board BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'board cannot be NULL') WHERE NEW.board IS NULL;
    UPDATE boggle_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE boggle_puzzle SET (board, lexicon) = (
        SELECT lower(NEW.board) AS board, lower(coalesce(NEW.lexicon, 'fr')) AS lexicon)
    WHERE id = OLD.id AND (NEW.board, NEW.lexicon) IS NOT (OLD.board, OLD.lexicon);
END;
CREATE TRIGGER boggle_board_move INSTEAD OF UPDATE ON boggle_board WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle') AND kind <> 'boggle';
    INSERT INTO puzzle_set (kind, name) SELECT 'boggle', coalesce(NEW.set_name, 'manual-boggle')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-boggle')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-boggle');
    UPDATE boggle_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'boggle' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER boggle_board_delete INSTEAD OF DELETE ON boggle_board
BEGIN DELETE FROM boggle_puzzle WHERE id = OLD.id; END;
CREATE VIEW queens_position AS
SELECT p.id, p.name, s.name AS set_name, p.n, p.queens
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE TRIGGER queens_position_insert INSTEAD OF INSERT ON queens_position BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'n cannot be NULL') WHERE NEW.n IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens') AND kind <> 'queens';
    INSERT INTO puzzle_set (kind, name) SELECT 'queens', coalesce(NEW.set_name, 'manual-queens')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'));
    INSERT INTO queens_puzzle (set_id, position, name, n, queens)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT NEW.n AS n, lower(trim(coalesce(NEW.queens, ''))) AS queens) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-queens');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-queens');
END;
CREATE TRIGGER queens_position_update INSTEAD OF UPDATE ON queens_position BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'n cannot be NULL') WHERE NEW.n IS NULL;
    UPDATE queens_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE queens_puzzle SET (n, queens) = (
        SELECT NEW.n AS n, lower(trim(coalesce(NEW.queens, ''))) AS queens)
    WHERE id = OLD.id AND (NEW.n, NEW.queens) IS NOT (OLD.n, OLD.queens);
END;
CREATE TRIGGER queens_position_move INSTEAD OF UPDATE ON queens_position WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens') AND kind <> 'queens';
    INSERT INTO puzzle_set (kind, name) SELECT 'queens', coalesce(NEW.set_name, 'manual-queens')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-queens')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-queens');
    UPDATE queens_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'queens' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER queens_position_delete INSTEAD OF DELETE ON queens_position
BEGIN DELETE FROM queens_puzzle WHERE id = OLD.id; END;
CREATE VIEW halma_position AS
SELECT p.id, p.name, s.name AS set_name, p.size, p.jumps, p.pawns
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
CREATE VIEW halma_pawn AS
SELECT p.id, pawn.key + 1 AS number, pawn.value ->> 0 AS x, pawn.value ->> 1 AS y
FROM halma_puzzle AS p
CROSS JOIN json_each(CASE WHEN json_valid(p.pawns) AND substr(p.pawns, 1, 1) = '[' THEN p.pawns ELSE '[]' END) AS pawn
WHERE lower(pawn.type) = 'array';
CREATE TRIGGER halma_position_insert INSTEAD OF INSERT ON halma_position BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'size, jumps and pawns cannot be NULL') WHERE NEW.size IS NULL OR NEW.jumps IS NULL OR NEW.pawns IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma') AND kind <> 'halma';
    INSERT INTO puzzle_set (kind, name) SELECT 'halma', coalesce(NEW.set_name, 'manual-halma')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'));
    INSERT INTO halma_puzzle (set_id, position, name, size, jumps, pawns)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT NEW.size AS size, lower(NEW.jumps) AS jumps,
               CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END AS pawns
        FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list)) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-halma');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-halma');
END;
CREATE TRIGGER halma_position_update INSTEAD OF UPDATE ON halma_position BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'size, jumps and pawns cannot be NULL') WHERE NEW.size IS NULL OR NEW.jumps IS NULL OR NEW.pawns IS NULL;
    UPDATE halma_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE halma_puzzle SET (size, jumps, pawns) = (
        SELECT NEW.size AS size, lower(NEW.jumps) AS jumps,
               CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END AS pawns
        FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list))
    WHERE id = OLD.id AND (NEW.size, NEW.jumps, NEW.pawns) IS NOT (OLD.size, OLD.jumps, OLD.pawns);
END;
CREATE TRIGGER halma_position_move INSTEAD OF UPDATE ON halma_position WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma') AND kind <> 'halma';
    INSERT INTO puzzle_set (kind, name) SELECT 'halma', coalesce(NEW.set_name, 'manual-halma')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-halma')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-halma');
    UPDATE halma_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'halma' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END
;
CREATE TRIGGER halma_position_delete INSTEAD OF DELETE ON halma_position
BEGIN DELETE FROM halma_puzzle WHERE id = OLD.id; END;
COMMIT;
