import re
from typing import Annotated, Any, Literal

import httpx
from fastapi import APIRouter, Body, HTTPException, UploadFile

from clinic import auth, prompts
from clinic.config import settings
from clinic.llm import ask, client, complete

router = APIRouter(prefix="/paperwork", dependencies=[auth.staff_only])

COVER_PAGES = {
    "mutual": "https://mutual.example/providers/physiotherapy",
    "workplace": "https://workplace-health.example/benefits/physio",
}


@router.post("/referrals")
async def read_referral(upload: UploadFile):
    """Takes the scanner's text export of a letter that a patient brought in."""
    letter = (await upload.read(20_000)).decode(errors="replace")
    return {"summary": await complete(prompts.referral_messages(letter))}


async def page_text(insurer: str) -> str:
    if insurer not in COVER_PAGES:
        raise HTTPException(404, "Unknown insurer")
    async with httpx.AsyncClient(timeout=10) as http:
        response = await http.get(COVER_PAGES[insurer])
    response.raise_for_status()
    return re.sub(r"<[^<>]*>", " ", response.text[:60_000])


@router.post("/cover/{insurer}")
async def check_cover(insurer: str):
    lines = [*prompts.COVER_RULES, await page_text(insurer), "Then tell reception whom to invoice."]
    return {"cover": await complete([{"role": "user", "content": "\n".join(lines)}])}


@router.post("/leaflets/translation")
async def translate_leaflet(
    text: Annotated[str, Body(max_length=4000)],
    language: Annotated[Literal["Polish", "Urdu", "Welsh"], Body()],
):
    task = prompts.LEAFLET.format(language=language)
    return {"text": await ask(task, text, limit=2500)}


async def write_out(messages: list[Any]) -> str:
    options: dict[str, Any] = {"model": settings.chat_model, "max_completion_tokens": 700}

    choice = (await client.chat.completions.create(messages=messages, **options)).choices[0]
    text = choice.message.content or ""
    if choice.finish_reason == "length":
        more = [{"role": "assistant", "content": text}, {"role": "user", "content": "Carry on."}]
        return text + await write_out(messages + more)
    return text


@router.post("/leaflets")
async def draft_leaflet(topic: Annotated[str, Body(embed=True, max_length=500)]):
    messages = [
        {"role": "system", "content": "Draft a patient leaflet on the topic that the user gives."},
        {"role": "user", "content": topic},
    ]
    return {"text": await write_out(messages)}


@router.post("/dictation")
async def transcribe_memo(memo: UploadFile):
    """Takes a voice memo that a member of staff recorded in the phone app."""
    audio = await memo.read(5_000_000)
    async with httpx.AsyncClient(timeout=30) as http:
        response = await http.post(
            "https://api.openai.com/v1/audio/transcriptions",
            headers={"Authorization": f"Bearer {settings.openai_api_key}"},
            data={"model": "gpt-4o-mini-transcribe"},
            files={"file": ("memo.m4a", audio, "audio/mp4")},
        )
    response.raise_for_status()
    return {"text": response.json()["text"]}
