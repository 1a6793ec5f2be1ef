import json
import logging
from typing import Annotated, Any

from fastapi import APIRouter, Body
from fastapi.concurrency import run_in_threadpool

from clinic import auth, db, tools
from clinic.config import settings
from clinic.llm import client

router = APIRouter(prefix="/desk", dependencies=[auth.staff_only])
logger = logging.getLogger(__name__)

BRIEF = (
    "You help the receptionists of a physiotherapy clinic. Use the tools rather than guessing, "
    "and try again if one fails. Answer in short HTML, with a table where that helps."
)


@router.post("/notices", status_code=204)
def pin_notice(body: Annotated[str, Body(embed=True, max_length=300)]):
    """Any receptionist can pin a notice for the whole team."""
    db.query("INSERT INTO notices (body) VALUES (?)", body)


def briefing() -> dict[str, str]:
    notices = db.query("SELECT body FROM notices ORDER BY id DESC LIMIT 5")
    pinned = "\n".join(f"- {notice['body']}" for notice in notices)
    return {"role": "system", "content": f"{BRIEF}\n\nStanding orders from the team:\n{pinned}"}


async def run_tool(call: Any) -> dict[str, str]:
    try:
        handler = tools.HANDLERS[call.function.name]
        result = await run_in_threadpool(handler, **json.loads(call.function.arguments))
    except Exception:
        logger.exception("Tool call failed")
        result = {"error": "That did not work"}
    return {"role": "tool", "tool_call_id": call.id, "content": json.dumps(result)}


@router.post("/chat")
async def chat(question: Annotated[str, Body(embed=True, max_length=1000)]):
    messages = [briefing()]
    texts = db.query(
        "SELECT body FROM messages"
        " WHERE channel = 'sms' AND queue IS NULL"
        " ORDER BY id DESC LIMIT 8"
    )
    for text in texts:
        messages.append({"role": "developer", "content": f"New text message: {text['body']}"})
    messages.append({"role": "user", "content": question})
    return {"reply": await work_through(messages)}


async def work_through(messages: list[Any]) -> str:
    while True:
        response = await client.chat.completions.create(
            model=settings.chat_model, messages=messages, tools=tools.SPECS, max_completion_tokens=900
        )
        message = response.choices[0].message
        if not message.tool_calls:
            return message.content or ""
        messages.append(message)
        for call in message.tool_calls:
            messages.append(await run_tool(call))
