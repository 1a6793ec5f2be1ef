from typing import Any

from openai import AsyncOpenAI

from clinic.config import settings

client = AsyncOpenAI(api_key=settings.openai_api_key, timeout=30.0, max_retries=1)


async def complete(messages: list[Any], limit: int = 500, **options: Any) -> str:
    response = await client.chat.completions.create(
        model=settings.chat_model,
        messages=messages,
        max_completion_tokens=limit,
        **options,
    )
    return response.choices[0].message.content or ""


async def ask(task: str, material: str, limit: int = 500) -> str:
    return await complete(
        [{"role": "system", "content": task}, {"role": "user", "content": material}],
        limit,
    )


def tool(name: str, description: str, /, **fields: str) -> Any:
    return {
        "type": "function",
        "function": {
            "name": name,
            "description": description,
            "strict": True,
            "parameters": {
                "type": "object",
                "properties": {
                    key: {"type": "string", "description": text} for key, text in fields.items()
                },
                "required": list(fields),
                "additionalProperties": False,
            },
        },
    }
