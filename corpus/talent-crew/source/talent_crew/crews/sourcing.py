import sys

import requests
from crewai import Agent, Crew, Task

from ..llm import make_llm, run_task
from ..tools.records import pool_size
from ..tools.research import ReadPage, project_activity, release_count

JOB_BOARD = "https://board.example.com/api/postings"
SENIORITY = {"junior": "early-career", "mid": "mid-level", "senior": "senior or staff"}


def find_communities(job, options):
    scout = Agent(
        role="Talent scout",
        goal="Find communities and open-source projects worth sourcing from",
        backstory="You check that a community is active before you recommend it.",
        tools=[ReadPage(), project_activity, release_count, pool_size],
        llm=make_llm(),
        max_iter=int(options.get("depth", sys.maxsize)),
    )
    return run_task(
        scout,
        f"Find places to source a {job['title']}. Requirements: {job['requirements']}\n"
        "Follow every lead until no new community turns up.",
        "Up to ten communities or projects, each with one line on why",
    )


def search_strings(job, level, count):
    sourcer = Agent(
        role="Search specialist",
        goal="Write precise Boolean searches for professional networks",
        backstory="You know the synonyms and job titles that each trade uses.",
        llm=make_llm(500),
        max_iter=3,
    )
    audience = SENIORITY.get(level, SENIORITY["mid"])
    wanted = min(max(int(count), 1), 8)
    task = Task(
        description=f"Write {wanted} Boolean searches for {audience} {job['title']} profiles.",
        expected_output="One search on each line",
        agent=sourcer,
    )
    return Crew(agents=[sourcer], tasks=[task]).kickoff().raw


def market_brief(job):
    analyst = Agent(
        role="Market analyst",
        goal="Explain how our offer compares with other employers' offers",
        backstory="You have benchmarked technical roles for years.",
        llm=make_llm(),
        max_iter=3,
    )
    task = Task(
        description="Study the market for a {title}. {postings} Then advise us on pay and perks.",
        expected_output="Five bullet points",
        agent=analyst,
    )
    inputs = {"title": job["title"], "postings": rival_postings(job["title"])}
    return Crew(agents=[analyst], tasks=[task]).kickoff(inputs=inputs).raw


def rival_postings(title):
    """What other employers have put on the open job board for the same title."""
    response = requests.get(JOB_BOARD, params={"q": title, "limit": 5}, timeout=10)
    response.raise_for_status()
    return "\n".join(posting["description"][:2000] for posting in response.json()["postings"])
