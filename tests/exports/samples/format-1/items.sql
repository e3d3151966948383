BEGIN TRANSACTION;
CREATE TABLE _reprise_columns (target TEXT, field TEXT, name TEXT, PRIMARY KEY (target, field));
INSERT INTO "_reprise_columns" VALUES('items','"id"','id');
INSERT INTO "_reprise_columns" VALUES('items','"price"','price');
INSERT INTO "_reprise_columns" VALUES('items.partial','"id"','id');
INSERT INTO "_reprise_columns" VALUES('items.partial','"price"','price');
CREATE TABLE _reprise_pages (
    target TEXT, page TEXT, item TEXT, gone INTEGER, PRIMARY KEY (target, page, item)
  ) WITHOUT ROWID;
INSERT INTO "_reprise_pages" VALUES('items','Wj3qyWMQUF80P_soj8vfIH','''a''',0);
INSERT INTO "_reprise_pages" VALUES('items','mzJOZCBJd98ANOWe2vtVLc','''b''',0);
INSERT INTO "_reprise_pages" VALUES('items.partial','GQutFzDKK1SRWkGcMFLnNi','''c''',0);
CREATE TABLE _reprise_runs (name TEXT PRIMARY KEY, run TEXT);
INSERT INTO "_reprise_runs" VALUES('items','{"version":1,"crawl":"db042246-cedb-4114-8bf7-7b939722c7b0","target":"items.partial","rehearsal":false}');
CREATE TABLE "items" ("id", "price");
INSERT INTO "items" VALUES('a',1);
INSERT INTO "items" VALUES('b',1);
CREATE TABLE "items.partial" ("id", "price");
INSERT INTO "items.partial" VALUES('c',1);
CREATE INDEX _reprise_pages_gone ON _reprise_pages (target) WHERE gone;
CREATE UNIQUE INDEX "_reprise_key_CsaKQFi4waiIgIdRc5TJPJ" ON "items" ("id");
CREATE UNIQUE INDEX "_reprise_key_tztWffy-Dva58eSBXyxStm" ON "items.partial" ("id");
COMMIT;
