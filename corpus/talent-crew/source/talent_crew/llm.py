from crewai import LLM, Crew, Task
from openai import OpenAI

from . import settings

client = OpenAI(api_key=settings.OPENAI_API_KEY)


def make_llm(max_tokens=900, temperature=0.2):
    return LLM(
        model=settings.MODEL,
        api_key=settings.OPENAI_API_KEY,
        temperature=temperature,
        max_tokens=max_tokens,
        timeout=45,
    )


def run_task(agent, description, expected_output):
    """Run a one-agent crew and return its answer."""
    task = Task(description=description, expected_output=expected_output, agent=agent)
    return Crew(agents=[agent], tasks=[task]).kickoff().raw


def describe(llm):
    return {
        name: value
        for name, value in vars(llm).items()
        if isinstance(value, (str, int, float)) and not name.startswith("_")
    }
