import json
from datetime import date
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from clinic import auth, db, diary
from clinic.config import settings
from clinic.llm import client, tool

router = APIRouter(prefix="/kiosk", dependencies=[auth.kiosk_only])

MAX_ROUNDS = 4
FREE_SLOTS = tool(
    "free_slots",
    "List the free appointments on a day.",
    service="assessment, follow-up or massage",
    day="YYYY-MM-DD",
)


class Turn(BaseModel):
    """The tablet keeps the conversation and sends it back with each question."""

    role: Literal["user", "assistant"]
    content: str = Field(max_length=2000)


class KioskChat(BaseModel):
    question: str = Field(max_length=1000)
    history: list[Turn] = Field(default=[], max_length=10)


def free_slots(arguments: str) -> str:
    args = json.loads(arguments)
    rows = db.query(
        "SELECT starts_at FROM appointments"
        " WHERE status = 'free' AND service = ? AND date(starts_at) = ? ORDER BY starts_at LIMIT 12",
        args["service"],
        args["day"],
    )
    return json.dumps([diary.format_slot(row["starts_at"]) for row in rows])


def greeter() -> dict[str, str]:
    today = date.today()
    content = (
        f"You greet visitors at {settings.clinic_name}, open {diary.describe_hours()}. "
        f"Today is {today:%A %Y-%m-%d} and the next clinic day is {diary.next_clinic_day(today)}. "
        "Help them find a free slot, then send them to reception to book it. Give no medical advice."
    )
    return {"role": "system", "content": content}


@router.post("/chat")
async def chat(body: KioskChat):
    messages: list[Any] = [greeter()]
    messages += [{"role": turn.role, "content": turn.content} for turn in body.history]
    messages.append({"role": "user", "content": body.question})
    return {"reply": await answer(messages)}


async def answer(messages: list[Any]) -> str:
    for _ in range(MAX_ROUNDS):
        response = await client.chat.completions.create(
            model=settings.chat_model, messages=messages, tools=[FREE_SLOTS], max_completion_tokens=300
        )
        message = response.choices[0].message
        if not message.tool_calls:
            return message.content or ""
        messages.append(message)
        for call in message.tool_calls:
            if call.type == "function":
                slots = free_slots(call.function.arguments)
                messages.append({"role": "tool", "tool_call_id": call.id, "content": slots})
    return "Please ask at reception and we will find you a time."
