from crewai import Agent, Crew, Task

from .. import db
from ..funnel import salary_band
from ..llm import make_llm


def advert_writer():
    return Agent(
        role="Job advert writer",
        goal="Write adverts that make the right people apply",
        backstory=f"You write for our careers site. House style: {db.house_style()}",
        llm=make_llm(temperature=0.7),
        max_iter=3,
    )


def advert_editor():
    llm = make_llm(200, temperature=0)
    return Agent(
        role="Inclusive language editor",
        goal="Catch wording that puts qualified people off",
        backstory="You are exacting, and approve only what needs no change.",
        llm=llm,
    )


def advert_crew(job):
    writer, editor = advert_writer(), advert_editor()
    pay = salary_band(job["salary_min"], job["salary_max"])
    draft = Task(
        description=f"Write an advert for {job['title']}, paying {pay}. {job['requirements']}",
        expected_output="A plain-text advert of under 300 words",
        agent=writer,
    )
    review = Task(
        description="Review the advert.",
        expected_output="The single word APPROVED, or the single word REDO",
        agent=editor,
        context=[draft],
    )
    return Crew(agents=[writer, editor], tasks=[draft, review])


def write_advert(job):
    while True:
        draft, review = advert_crew(job).kickoff().tasks_output
        if review.raw.strip() == "APPROVED":
            return draft.raw
