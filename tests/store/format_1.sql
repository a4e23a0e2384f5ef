-- A store as format 1 writes it, with shards 0/3 and 2/3 of its file. Every later release must read it.
PRAGMA application_id = 1313426768;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE source (id INTEGER PRIMARY KEY, data TEXT NOT NULL UNIQUE, checksum INTEGER NOT NULL);
INSERT INTO source VALUES(1,'{"file":"format_1.thm","ranges":[],"text":"params b, a\nassume 1 <= a < b\nrange b = 2..40\ngame {a, b}\nclaim pure: preperiod = 0\nrefuted short: period < 60\n"}',2872175652);
CREATE TABLE sweep (id INTEGER PRIMARY KEY, data TEXT NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO sweep VALUES(1,'{"asked":3,"by_z3":false,"name":"pure","shards":3,"source":1}',3144520328);
INSERT INTO sweep VALUES(2,'{"asked":4,"by_z3":false,"name":"short","shards":3,"source":1}',3384382666);
CREATE TABLE share (sweep INTEGER NOT NULL, shards INTEGER NOT NULL, shard INTEGER NOT NULL,
      data TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (sweep, shards, shard));
INSERT INTO share VALUES(1,3,0,'[{"flaw":null,"from":[],"instances":267,"to":null,"witnessed":true}]',227504902);
INSERT INTO share VALUES(2,3,0,'[{"flaw":["32","29"],"from":[],"instances":166,"to":["32","30"],"witnessed":true},{"flaw":["35","28"],"from":["35","10"],"instances":7,"to":["35","29"],"witnessed":true}]',1703307846);
INSERT INTO share VALUES(1,3,2,'[{"flaw":null,"from":[],"instances":257,"to":null,"witnessed":true}]',2579557148);
INSERT INTO share VALUES(2,3,2,'[{"flaw":["31","29"],"from":[],"instances":154,"to":["31","30"],"witnessed":true}]',885938261);
COMMIT;
