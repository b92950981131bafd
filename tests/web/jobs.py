"""Jobs for the worker to run. It imports them by name, so they live outside the test module."""

import os
import time

from lonegeneral.story.blocks import Paragraph


def endless(progress):
    while True:
        progress(0.5)
        time.sleep(0.001)


def endless_with(request, progress):
    endless(progress)


def brief(progress):
    return [Paragraph("done <b>")]


def pid(progress):
    return [Paragraph(str(os.getpid()))]


def pid_too(progress):
    return pid(progress)
