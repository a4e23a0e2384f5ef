-- A store of release 0.2, which dropped the negative members of sets.
PRAGMA application_id = 1313426768;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE source (id INTEGER PRIMARY KEY, data TEXT NOT NULL UNIQUE, checksum INTEGER NOT NULL);
INSERT INTO source VALUES(1,'{"file":"members.thm","ranges":[],"text":"params a\nrange a = 1..9\nclaim kept: a in {a - 5, a}\nclaim dropped: forall e in {a - 5, 3}: e >= 0\nclaim least: min({a - 5, 3}) >= 0\n"}',1588628582);
CREATE TABLE sweep (id INTEGER PRIMARY KEY, data TEXT NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO sweep VALUES(1,'{"asked":1,"by_z3":false,"name":"kept","shards":1,"source":1}',2854532764);
INSERT INTO sweep VALUES(2,'{"asked":2,"by_z3":false,"name":"dropped","shards":1,"source":1}',1801789856);
INSERT INTO sweep VALUES(3,'{"asked":3,"by_z3":false,"name":"least","shards":1,"source":1}',651895652);
CREATE TABLE share (sweep INTEGER NOT NULL, shards INTEGER NOT NULL, shard INTEGER NOT NULL,
      data TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (sweep, shards, shard));
INSERT INTO share VALUES(1,1,0,'[{"flaw":null,"from":[],"instances":9,"relevant":9,"to":null,"witnessed":true}]',61887591);
INSERT INTO share VALUES(2,1,0,'[{"flaw":null,"from":[],"instances":9,"relevant":9,"to":null,"witnessed":true}]',523383268);
INSERT INTO share VALUES(3,1,0,'[{"flaw":null,"from":[],"instances":9,"relevant":9,"to":null,"witnessed":true}]',347336037);
COMMIT;
