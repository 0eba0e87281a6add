"""A pupil's device and the teacher's computer, as two network namespaces with a cable between them."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.browser.site.visiting import plain_lesson

TEACHER, PUPIL = (f"kaarttafel-{who}-{os.getpid()}" for who in ("teacher", "pupil"))
SCHOOL, OTHER = "10.31.0", "10.14.0"


def ip(line):
    subprocess.run(["ip", *line.split()], check=True)


@pytest.fixture
def network():
    """The teacher's first adapter leads nowhere; the second has the default route, and the pupil."""
    for host in (TEACHER, PUPIL):
        ip(f"netns add {host}")
    try:
        ip(f"-n {TEACHER} link add eth0 type veth peer name spare")
        ip(f"-n {TEACHER} link add wlan0 type veth peer name wlan0 netns {PUPIL}")
        for host, adapter, address in [(TEACHER, "eth0", f"{OTHER}.1"), (TEACHER, "wlan0", f"{SCHOOL}.1")]:
            ip(f"-n {host} address add {address}/24 dev {adapter}")
        ip(f"-n {PUPIL} address add {SCHOOL}.2/24 dev wlan0")
        for host, adapters in {TEACHER: "lo eth0 spare wlan0", PUPIL: "lo wlan0"}.items():
            for adapter in adapters.split():
                ip(f"-n {host} link set {adapter} up")
        ip(f"-n {TEACHER} route add default via {SCHOOL}.2")
        yield
    finally:
        for host in (TEACHER, PUPIL):
            ip(f"netns delete {host}")


@contextmanager
def lines_from(host, *arguments):
    command = ["ip", "netns", "exec", host, sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield map(json.loads, process.stdout)
        finally:
            process.terminate()


@contextmanager
def python_on(host, *arguments):
    with lines_from(host, *arguments) as lines:
        yield next(lines)


def test_the_qr_code_of_a_class_link_opens_on_another_host(network, built, tmp_path):
    serve = ["serve", "--host", "0.0.0.0", "--no-browser", "--no-build", "--output", built, "--json"]
    with python_on(TEACHER, "-m", "kaarttafel", *serve) as server:
        assert server["public_url"] == f"http://{SCHOOL}.1:8866/"
        with python_on(
            TEACHER, "-m", "tests.elsewhere.visitors", "teacher", server["url"], tmp_path / "qr.png"
        ) as link:
            scan = subprocess.run(["zbarimg", "-q", "--raw", tmp_path / "qr.png"], capture_output=True, text=True)
        assert scan.stdout.strip() == link and link.startswith(server["public_url"])
        with python_on(
            PUPIL, "-m", "tests.elsewhere.visitors", "pupil", link, *plain_lesson(built, "president")
        ) as seen:
            assert "4B" in seen


def test_three_devices_play_a_round_of_each_game_and_one_is_on_another_host(network, built, tmp_path):
    serve = [
        "serve",
        "--host",
        "0.0.0.0",
        "--no-browser",
        "--no-build",
        "--output",
        built,
        "--data",
        tmp_path,
        "--json",
    ]
    with python_on(TEACHER, "-m", "kaarttafel", *serve) as server:
        for game in ("president", "thirty-one"):
            with lines_from(TEACHER, "-m", "tests.elsewhere.visitors", "hosts", server["url"], game) as hosts:
                invitation = next(hosts)
                assert invitation.startswith(f"http://{SCHOOL}.1:8866/")
                with python_on(PUPIL, "-m", "tests.elsewhere.visitors", "guest", invitation) as (secure, turns, log):
                    assert not secure and turns > 0
                    assert len(log) == len(next(hosts)[1]) > 5
