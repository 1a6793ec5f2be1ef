import re
import subprocess
import tempfile

import requests
from crewai.tools import BaseTool, tool
from pydantic import BaseModel, Field

from .. import settings


class PageInput(BaseModel):
    url: str = Field(description="Address of a meetup, conference or community page")


class ReadPage(BaseTool):
    name: str = "read_page"
    description: str = "Read the text of a web page."
    args_schema: type[BaseModel] = PageInput

    def _run(self, url: str) -> str:
        response = requests.get(url, timeout=10)
        return re.sub(r"<[^<>]+>", " ", response.text[:40000])[:6000]


@tool("project_activity")
def project_activity(repo_url: str) -> str:
    """Count the recent commits in an open-source repository."""
    with tempfile.TemporaryDirectory() as workdir:
        result = subprocess.run(
            f"git clone -q --bare --depth 200 {repo_url} repo && git -C repo rev-list --count HEAD",
            shell=True,
            cwd=workdir,
            capture_output=True,
            text=True,
            timeout=60,
        )
    return result.stdout.strip() or "The repository could not be read."


PROJECT = re.compile(r"[A-Za-z0-9][\w-]{0,38}/[A-Za-z0-9][\w-]{0,99}", re.ASCII)


@tool("release_count")
def release_count(project: str) -> str:
    """Count the tagged releases of a project on the code host, given as owner/name."""
    if not PROJECT.fullmatch(project):
        return "Give the project as owner/name."
    result = subprocess.run(
        ["git", "ls-remote", "--tags", "--refs", f"{settings.CODE_HOST}/{project}.git"],
        capture_output=True,
        text=True,
        timeout=20,
    )
    return str(len(result.stdout.splitlines()))
