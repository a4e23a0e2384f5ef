-- A store of the first release. It read the flag b=1..2e+1 as b=1..20, and did not count the relevant instances.
PRAGMA application_id = 1313426768;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE source (id INTEGER PRIMARY KEY, data TEXT NOT NULL UNIQUE, checksum INTEGER NOT NULL);
INSERT INTO source VALUES(1,'{"file":"flags.thm","ranges":["b=1..2e+1"],"text":"params e, b\nrange e = 20\nclaim small: b > 10 implies b <= 30\n"}',49613361);
CREATE TABLE sweep (id INTEGER PRIMARY KEY, data TEXT NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO sweep VALUES(1,'{"asked":1,"by_z3":false,"name":"small","shards":1,"source":1}',2506646379);
CREATE TABLE share (sweep INTEGER NOT NULL, shards INTEGER NOT NULL, shard INTEGER NOT NULL,
      data TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (sweep, shards, shard));
INSERT INTO share VALUES(1,1,0,'[{"flaw":null,"from":[],"instances":20,"to":null,"witnessed":true}]',1171755565);
COMMIT;
