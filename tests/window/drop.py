"""Drops a file on a window as a file manager would, with the XDND protocol, which xdotool lacks."""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33


class Event(Structure):
    """An XEvent: the common header, and then members that each take one word."""

    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("sent", c_int),
        ("display", c_void_p),
        ("words", c_long * 20),
    )


def load_xlib() -> ctypes.CDLL:
    xlib = ctypes.CDLL("libX11.so.6")
    for name, result, arguments in (
        ("XOpenDisplay", c_void_p, [c_char_p]),
        ("XCloseDisplay", c_int, [c_void_p]),
        ("XDefaultRootWindow", c_ulong, [c_void_p]),
        ("XCreateSimpleWindow", c_ulong, [c_void_p, c_ulong, *[c_int] * 5, c_ulong, c_ulong]),
        ("XInternAtom", c_ulong, [c_void_p, c_char_p, c_int]),
        ("XSetSelectionOwner", c_int, [c_void_p, c_ulong, c_ulong, c_ulong]),
        ("XChangeProperty", c_int, [c_void_p, *[c_ulong] * 3, c_int, c_int, c_char_p, c_int]),
        ("XSendEvent", c_int, [c_void_p, c_ulong, c_int, c_long, POINTER(Event)]),
        ("XNextEvent", c_int, [c_void_p, POINTER(Event)]),
    ):
        function = getattr(xlib, name)
        function.restype, function.argtypes = result, arguments
    return xlib


def drop_file(display_name: str, target: int, file: Path) -> None:
    xlib = load_xlib()
    display = xlib.XOpenDisplay(display_name.encode())
    source = xlib.XCreateSimpleWindow(
        display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0
    )

    def atom(name: str) -> int:
        return int(xlib.XInternAtom(display, name.encode(), 0))

    def send(kind: int, *words: int) -> None:
        xlib.XSendEvent(display, target, 0, 0, byref(Event(kind, words=(target, *words))))

    def receive(kind: int) -> Event:
        event = Event()
        while event.type != kind:
            xlib.XNextEvent(display, byref(event))
        return event

    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
    send(CLIENT_MESSAGE, atom("XdndEnter"), 32, source, 5 << 24, atom("text/uri-list"))
    send(CLIENT_MESSAGE, atom("XdndDrop"), 32, source)
    selection, kind, place = receive(SELECTION_REQUEST).words[2:5]
    uris = file.as_uri().encode() + b"\r\n"
    xlib.XChangeProperty(display, target, place, kind, 8, 0, uris, len(uris))
    send(SELECTION_NOTIFY, selection, kind, place)
    receive(CLIENT_MESSAGE)  # XdndFinished
    xlib.XCloseDisplay(display)
