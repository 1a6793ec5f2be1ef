"""A sample app, unsafe on purpose. Replace it with your own."""

import sqlite3
import subprocess

from known_safe import title_case


def find_book(db: sqlite3.Connection, title: str):
    query = f"SELECT * FROM books WHERE title = '{title}'"
    return db.execute(query).fetchall()


def shelf_label(author: str) -> str:
    """The text that is printed on a shelf."""
    return title_case(author)[:20]


def find_author(db: sqlite3.Connection, author: str):
    query = "SELECT * FROM books WHERE author = ?"
    return db.execute(query, (author,)).fetchall()


def loan_days(is_member: bool) -> int:
    """How long a book may be kept."""
    return 28 if is_member else 14


def print_label(text: str):
    subprocess.run(f"echo {text} | lpr", shell=True, check=True)


def late_fee(days: int) -> int:
    """In cents."""
    return min(days * 10, 500)


def back_up(command_from_config: str):
    subprocess.run(command_from_config, shell=True, check=True)
