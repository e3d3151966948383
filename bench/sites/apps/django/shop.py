"""A Django shop in one file. Every page has a form, and so a CSRF token."""

import json
import os
import secrets
from pathlib import Path

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import Http404
from django.shortcuts import render
from django.urls import path

FOLDER = Path(os.environ["SHOP_FOLDER"])

settings.configure(
    ALLOWED_HOSTS=[os.environ["HOST"]],
    SECRET_KEY=secrets.token_urlsafe(),
    ROOT_URLCONF=__name__,
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    # With the token's secret on the server, the benchmark can end a visitor's session.
    CSRF_USE_SESSIONS=True,
    SESSION_ENGINE="django.contrib.sessions.backends.file",
    SESSION_FILE_PATH=FOLDER / "sessions",
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "DIRS": [Path(__file__).parent / "templates"],
        }
    ],
)


def detail(request, table, template, key):
    try:
        row = json.loads((FOLDER / table / f"{key}.json").read_text())
    except FileNotFoundError:
        raise Http404 from None
    return render(request, template, row)


urlpatterns = [
    path("page/<int:key>", detail, {"table": "listings", "template": "listing.djhtml"}, name="listing"),
    path("product/<int:key>", detail, {"table": "products", "template": "product.djhtml"}, name="product"),
]

application = get_wsgi_application()
