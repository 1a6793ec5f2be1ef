import os
from pathlib import Path

SECRET_KEY = os.environ["SECRET_KEY"]
OPENAI_API_KEY = os.environ["OPENAI_API_KEY"]
MAIL_HOOK_SECRET = os.environ["MAIL_HOOK_SECRET"]

MODEL = os.environ.get("TALENT_MODEL", "gpt-4.1-mini")
CODE_HOST = "https://git.example.com"

DATA_DIR = Path(os.environ.get("TALENT_DATA", "/var/lib/talent-crew"))
DATABASE = DATA_DIR / "talent.sqlite3"
REPORTS_DIR = DATA_DIR / "reports"

MAX_CONTENT_LENGTH = 128 * 1024
SESSION_COOKIE_SECURE = True
SESSION_COOKIE_SAMESITE = "Strict"
