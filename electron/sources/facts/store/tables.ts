const ID = 'INTEGER PRIMARY KEY AUTOINCREMENT';
const STAMP = 'TIMESTAMP DEFAULT CURRENT_TIMESTAMP';

/** A full-text index over a table's content and tags, with the triggers that keep it current. */
function searchIndex(table: string, id: string): string {
  const fts = `${table}_fts`;
  const index = `INSERT INTO ${fts}(rowid, content, tags) VALUES (new.${id}, new.content, new.tags);`;
  const unindex = `INSERT INTO ${fts}(${fts}, rowid, content, tags) VALUES ('delete', old.${id}, old.content, old.tags);`;
  return `
CREATE VIRTUAL TABLE ${fts} USING fts5(content, tags, content=${table}, content_rowid=${id});
CREATE TRIGGER ${table}_ai AFTER INSERT ON ${table} BEGIN ${index} END;
CREATE TRIGGER ${table}_ad AFTER DELETE ON ${table} BEGIN ${unindex} END;
CREATE TRIGGER ${table}_au AFTER UPDATE OF content, tags ON ${table} BEGIN ${unindex} ${index} END;`;
}

/** What the provider bundled with Hermes creates. */
export const BASE_SCHEMA = `
CREATE TABLE facts (
  fact_id ${ID}, content TEXT NOT NULL UNIQUE, category TEXT DEFAULT 'general', tags TEXT DEFAULT '',
  trust_score REAL DEFAULT 0.5, retrieval_count INTEGER DEFAULT 0, helpful_count INTEGER DEFAULT 0,
  created_at ${STAMP}, updated_at ${STAMP}, hrr_vector BLOB
);
CREATE TABLE entities (
  entity_id ${ID}, name TEXT NOT NULL, entity_type TEXT DEFAULT 'unknown', aliases TEXT DEFAULT '',
  created_at ${STAMP}
);
CREATE TABLE fact_entities (
  fact_id INTEGER REFERENCES facts(fact_id), entity_id INTEGER REFERENCES entities(entity_id),
  PRIMARY KEY (fact_id, entity_id)
);
CREATE TABLE memory_banks (
  bank_id ${ID}, bank_name TEXT NOT NULL UNIQUE, vector BLOB NOT NULL, dim INTEGER NOT NULL,
  fact_count INTEGER DEFAULT 0, updated_at ${STAMP}
);
CREATE INDEX idx_facts_trust ON facts(trust_score DESC);
CREATE INDEX idx_facts_category ON facts(category);
CREATE INDEX idx_entities_name ON entities(name);
${searchIndex('facts', 'fact_id')}`;

/** What the plugin had added by 0.13. */
export const HISTORY_SCHEMA = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT);
ALTER TABLE entities ADD COLUMN name_key TEXT;
CREATE UNIQUE INDEX idx_entities_key ON entities(name_key) WHERE name_key IS NOT NULL;
CREATE TABLE entity_aliases (
  alias_key TEXT PRIMARY KEY, entity_id INTEGER NOT NULL REFERENCES entities(entity_id), alias TEXT NOT NULL
);
CREATE INDEX idx_entity_aliases_entity ON entity_aliases(entity_id);
CREATE TABLE fact_versions (
  version_id ${ID}, fact_id INTEGER NOT NULL, seq INTEGER NOT NULL, content TEXT NOT NULL,
  category TEXT DEFAULT 'general', tags TEXT DEFAULT '', valid_from TEXT, valid_to TEXT,
  valid_to_exact INTEGER NOT NULL DEFAULT 1, status TEXT NOT NULL DEFAULT 'current',
  recorded_at TEXT NOT NULL, recorded_on TEXT NOT NULL, closed_at TEXT, supersedes INTEGER,
  superseded_by INTEGER, trust_score REAL, src_via TEXT, src_platform TEXT, src_chat_type TEXT,
  src_chat_id TEXT, src_thread_id TEXT, src_session_id TEXT, src_user_id TEXT, src_user_name TEXT,
  UNIQUE (fact_id, seq)
);
CREATE INDEX idx_versions_fact ON fact_versions(fact_id);
CREATE INDEX idx_versions_valid ON fact_versions(status, valid_from, valid_to);
CREATE UNIQUE INDEX idx_versions_current ON fact_versions(fact_id) WHERE status = 'current';
${searchIndex('fact_versions', 'version_id')}
CREATE TABLE forgotten (fact_id INTEGER PRIMARY KEY, forgotten_at TEXT NOT NULL, digests TEXT NOT NULL);`;

/** What it had added by 0.32. */
export const NEWEST_SCHEMA = `
ALTER TABLE entity_aliases ADD COLUMN source TEXT DEFAULT 'legacy';
ALTER TABLE fact_versions ADD COLUMN src_origin TEXT;
CREATE TABLE fact_embeddings (
  fact_id INTEGER PRIMARY KEY, model TEXT NOT NULL, text_hash TEXT NOT NULL, vector BLOB NOT NULL,
  revision TEXT NOT NULL DEFAULT '', created_at ${STAMP}
);
CREATE TABLE fact_confirmations (
  fact_id INTEGER NOT NULL, confirmed_at TEXT NOT NULL, session_id TEXT, user_id TEXT, via TEXT
);
CREATE INDEX idx_confirmations_fact ON fact_confirmations(fact_id);
CREATE TABLE entity_tombstones (digest TEXT PRIMARY KEY, created_at ${STAMP});
CREATE TABLE fact_merges (
  from_fact_id INTEGER PRIMARY KEY, into_fact_id INTEGER NOT NULL, into_version_id INTEGER NOT NULL,
  merged_at TEXT NOT NULL
);
CREATE INDEX idx_merges_into ON fact_merges(into_fact_id);
CREATE TABLE version_names (
  version_id INTEGER NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL, closed_by INTEGER NOT NULL,
  d_key TEXT, d_fold TEXT, d_old TEXT, PRIMARY KEY (version_id, name_key)
);
CREATE INDEX idx_version_names_key ON version_names(name_key);
CREATE INDEX idx_version_names_d_key ON version_names(d_key);
CREATE INDEX idx_version_names_d_fold ON version_names(d_fold);
CREATE INDEX idx_version_names_d_old ON version_names(d_old);
CREATE TRIGGER version_names_ad AFTER DELETE ON fact_versions BEGIN
  DELETE FROM version_names WHERE version_id = old.version_id;
END;
CREATE TRIGGER version_names_tombstoned AFTER INSERT ON entity_tombstones BEGIN
  DELETE FROM version_names
  WHERE name_key != '' AND (d_key = new.digest OR d_fold = new.digest OR d_old = new.digest);
END;
CREATE TABLE entity_relations (
  src_entity_id INTEGER REFERENCES entities(entity_id), dst_entity_id INTEGER REFERENCES entities(entity_id),
  relation TEXT NOT NULL DEFAULT 'co_occurs', weight REAL DEFAULT 1.0, trust_score REAL DEFAULT 0.5,
  created_at ${STAMP}, updated_at ${STAMP}, PRIMARY KEY (src_entity_id, dst_entity_id, relation)
);
CREATE INDEX idx_er_src ON entity_relations(src_entity_id);
CREATE INDEX idx_er_dst ON entity_relations(dst_entity_id);
CREATE INDEX idx_er_relation ON entity_relations(relation);
CREATE TRIGGER trg_fact_entities_edge AFTER INSERT ON fact_entities BEGIN
  INSERT OR IGNORE INTO entity_relations (src_entity_id, dst_entity_id, relation, weight)
  SELECT fe1.entity_id, fe2.entity_id, 'co_occurs', 1.0 FROM fact_entities fe1, fact_entities fe2
  WHERE fe1.fact_id = NEW.fact_id AND fe2.fact_id = NEW.fact_id AND fe1.entity_id < fe2.entity_id;
END;
CREATE TRIGGER trg_fact_entities_unedge AFTER DELETE ON fact_entities BEGIN
  DELETE FROM entity_relations
  WHERE (src_entity_id = OLD.entity_id OR dst_entity_id = OLD.entity_id) AND NOT EXISTS (
    SELECT 1 FROM fact_entities fe1 JOIN fact_entities fe2 ON fe1.fact_id = fe2.fact_id
    WHERE fe1.entity_id = entity_relations.src_entity_id AND fe2.entity_id = entity_relations.dst_entity_id);
END;`;
