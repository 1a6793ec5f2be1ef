import click
from flask import Flask
from werkzeug.security import generate_password_hash

from . import db, settings
from .auth import limiter
from .web import careers, desk, partners


def create_app():
    app = Flask(__name__)
    app.config.from_object(settings)
    limiter.init_app(app)
    for module in (careers, desk, partners):
        app.register_blueprint(module.bp)

    @app.cli.command("init-db")
    def init_db():
        with app.open_resource("schema.sql", "r") as schema, db.connect() as conn:
            conn.executescript(schema.read())

    @app.cli.command("add-recruiter")
    @click.argument("email")
    @click.option("--admin", is_flag=True)
    @click.password_option()
    def add_recruiter(email, admin, password):
        db.write(
            "INSERT INTO recruiters (email, password_hash, is_admin) VALUES (?, ?, ?)",
            (email, generate_password_hash(password), admin),
        )

    return app
