CREATE TABLE IF NOT EXISTS patients (
    id INTEGER PRIMARY KEY,
    first_name TEXT NOT NULL,
    last_name TEXT NOT NULL,
    date_of_birth TEXT NOT NULL,
    nhs_number TEXT,
    email TEXT NOT NULL,
    phone TEXT NOT NULL,
    address TEXT,
    policy_number TEXT,
    medical_history TEXT,
    preferences TEXT NOT NULL DEFAULT '',
    last_chat_recap TEXT NOT NULL DEFAULT ''
);

CREATE TABLE IF NOT EXISTS appointments (
    id INTEGER PRIMARY KEY,
    patient_id INTEGER REFERENCES patients (id),
    service TEXT NOT NULL CHECK (service IN ('assessment', 'follow-up', 'massage')),
    starts_at TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('free', 'booked', 'attended', 'missed', 'cancelled'))
);

CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY,
    patient_id INTEGER REFERENCES patients (id),
    channel TEXT NOT NULL CHECK (channel IN ('email', 'sms', 'review')),
    subject TEXT NOT NULL DEFAULT '',
    body TEXT NOT NULL,
    queue TEXT
);

CREATE TABLE IF NOT EXISTS notices (
    id INTEGER PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS access_tokens (
    digest TEXT PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('staff', 'patient', 'kiosk')),
    subject_id INTEGER NOT NULL,
    expires_at TEXT NOT NULL
);
