import html
from io import BytesIO
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client
from PIL import Image

from budgets import citizens


def citizen_client(citizen, **options):
    client, response = Client(**options), HttpResponse()
    citizens.remember(response, citizen)
    client.cookies = response.cookies
    return client


def photograph(colour="green", size=(40, 20), kind="JPEG", mode="RGB", **options):
    Image.new(mode, size, colour).save(output := BytesIO(), kind, **options)
    return SimpleUploadedFile("photo.jpg", output.getvalue())


def link_in(message, part="/sign-in/"):
    return next(urlsplit(word).path for word in message.body.split() if part in word)


def says(response, text):
    return text in html.unescape(response.text)
