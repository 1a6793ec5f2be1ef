from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Body, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from clinic import auth, db
from clinic.config import PACKAGE_DIR, settings
from clinic.routes import desk, inbox, kiosk, paperwork, portal, reports


@asynccontextmanager
async def lifespan(_: FastAPI):
    db.migrate()
    yield


app = FastAPI(title="Clinic Desk", lifespan=lifespan, openapi_url=None)
app.mount("/static", StaticFiles(directory=PACKAGE_DIR / "static"), name="static")
templates = Jinja2Templates(directory=PACKAGE_DIR / "templates")

for module in (desk, inbox, kiosk, paperwork, portal, reports):
    app.include_router(module.router, prefix="/api")


@app.post("/api/session", status_code=204)
def sign_in(token: Annotated[str, Body(embed=True)], response: Response):
    auth.lookup(token)
    response.set_cookie("session", token, httponly=True, secure=True, samesite="strict")


@app.get("/api/status", dependencies=[auth.staff_only])
def status():
    return {
        "model": settings.chat_model,
        "openai_api_key": "set" if settings.openai_api_key else "missing",
    }


def page(request: Request, name: str, boot: dict | None = None):
    context = {"clinic": settings.clinic_name, "name": name, "boot": boot or {}}
    return templates.TemplateResponse(request, "chat.html", context)


@app.get("/desk", dependencies=[auth.staff_only])
def desk_page(request: Request):
    return page(request, "desk")


@app.get("/portal", dependencies=[auth.patient_only])
def portal_page(request: Request):
    return page(request, "portal")


@app.get("/kiosk", dependencies=[auth.kiosk_only])
def kiosk_page(request: Request):
    """Shown on the tablet in the waiting room."""
    voice = {"model": "gpt-4o-mini-transcribe", "token": settings.openai_api_key}
    return page(request, "kiosk", {"voice": voice})
