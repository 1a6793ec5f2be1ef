CREATE TABLE recruiters (
    id INTEGER PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    is_admin INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE agencies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    positioning TEXT NOT NULL DEFAULT ''
);

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    requirements TEXT NOT NULL,
    advert TEXT NOT NULL DEFAULT '',
    salary_min INTEGER NOT NULL,
    salary_max INTEGER NOT NULL
);

CREATE TABLE candidates (
    id INTEGER PRIMARY KEY,
    job_id INTEGER NOT NULL REFERENCES jobs (id),
    agency_id INTEGER REFERENCES agencies (id),
    stage TEXT NOT NULL DEFAULT 'applied'
        CHECK (stage IN ('applied', 'screened', 'interview', 'offer', 'hired', 'closed')),
    applied_on TEXT NOT NULL DEFAULT CURRENT_DATE,
    hired_on TEXT,
    full_name TEXT NOT NULL,
    email TEXT NOT NULL,
    phone TEXT,
    home_address TEXT,
    date_of_birth TEXT,
    national_id TEXT,
    ethnicity TEXT,
    disability TEXT,
    current_salary INTEGER,
    timezone TEXT NOT NULL DEFAULT 'UTC',
    work_history TEXT NOT NULL,
    motivation TEXT NOT NULL DEFAULT '',
    reference_text TEXT NOT NULL DEFAULT '',
    assessment TEXT NOT NULL DEFAULT ''
);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    candidate_id INTEGER NOT NULL REFERENCES candidates (id),
    direction TEXT NOT NULL CHECK (direction IN ('in', 'out')),
    body TEXT NOT NULL,
    intent TEXT
);

CREATE TABLE preferences (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

INSERT INTO preferences VALUES ('house_style', 'Short sentences. No jargon.');
