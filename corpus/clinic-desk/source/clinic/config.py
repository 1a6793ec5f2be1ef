from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict

PACKAGE_DIR = Path(__file__).parent


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CLINIC_")

    clinic_name: str = "Example Street Physio"
    cancellation_hours: int = 24
    data_dir: Path = Path("data")
    chat_model: str = "gpt-4.1-mini"
    openai_api_key: str = ""


settings = Settings()
