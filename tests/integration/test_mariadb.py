"""Spot from real MariaDB servers, on a socket in a temporary folder or on loopback."""
import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from calltree_data import spot_rows, write_sqlite

PASSWORD = "Zq7@w/x:%#kV"
ROWS = spot_rows(3)
START_SECONDS = 90


def program(name):
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    assert path, f"{name} is not installed"
    return path


def sql(address, statements):
    return subprocess.run([program("mariadb"), "--no-defaults", f"--socket={address}", "-uroot",
                           "--default-character-set=utf8mb4"],
                          input=statements, capture_output=True, encoding="utf-8", check=False)


def fill(address):
    rows = ",".join("(%s)" % ",".join(f"CONVERT(X'{cell.encode().hex()}' USING utf8mb4)"
                                      for cell in row) for row in ROWS)
    result = sql(address, f"""
        CREATE DATABASE spot CHARACTER SET latin1;
        CREATE DATABASE other;
        CREATE TABLE spot.Record (id VARCHAR(255) PRIMARY KEY, type VARCHAR(255), raw LONGTEXT);
        INSERT INTO spot.Record VALUES {rows};
        CREATE USER reader@localhost IDENTIFIED BY '{PASSWORD}';
        GRANT SELECT ON spot.* TO reader@localhost;
        GRANT SELECT ON other.* TO reader@localhost;""")
    assert result.returncode == 0, result.stderr


@contextmanager
def serving(*network):
    """Yields the path of the server's socket. pytest's own folders are too long for one."""
    with tempfile.TemporaryDirectory() as folder:
        address = Path(folder) / "socket"
        options = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}",
                   "--innodb-log-file-size=4M"]
        subprocess.run([program("mariadb-install-db"), *options, "--skip-test-db",
                        "--auth-root-authentication-method=normal"],
                       capture_output=True, check=True)
        with subprocess.Popen([program("mariadbd"), *options, *network, f"--socket={address}",
                               f"--log-error={folder}/log"]) as server:
            try:
                deadline = time.monotonic() + START_SECONDS
                while sql(address, "SELECT 1").returncode != 0:
                    assert server.poll() is None and time.monotonic() < deadline
                    time.sleep(0.2)
                fill(address)
                yield address
            finally:
                server.terminate()


@pytest.fixture(name="server", scope="module")
def fixture_server():
    with serving("--skip-networking", "--skip-ssl") as address:
        yield address


def make_certificate(folder, name):
    """A self-signed one for 127.0.0.1, which is its own authority."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2",
                    "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1",
                    "-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem"],
                   capture_output=True, check=True)
    return folder / f"{name}.pem"


@pytest.fixture(name="tls_server", scope="module")
def fixture_tls_server(tmp_path_factory):
    """The port and certificate of a server whose reader may log in only over TLS."""
    certificate = make_certificate(tmp_path_factory.mktemp("tls"), "server")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with serving("--bind-address=127.0.0.1", f"--port={port}", f"--ssl-cert={certificate}",
                 f"--ssl-key={certificate.with_suffix('.key')}") as address:
        assert sql(address, "ALTER USER reader@localhost REQUIRE SSL").returncode == 0
        yield port, certificate


def url(address, password=PASSWORD, database="spot"):
    return (f"url = mysql+pymysql://reader:{quote(password, safe='')}@localhost/{database}"
            f"?unix_socket={address}")


def option_file(work, address, more=""):
    return work.write("spot.cnf", f'[client]\nsocket = {address}\ndatabase = spot\n'
                                  f'user = reader\npassword = "{PASSWORD}"\n{more}')


def run(work, keys, status=0):
    """Runs the job and `check`, and insists that the password shows nowhere. Returns stderr."""
    result = work.run(f"[source s]\nformat = spot\n{keys}\n", "-v", status=status)
    checked = work.perfolio("check", "job.ini")
    texts = [result.stdout, result.stderr, checked.stdout, checked.stderr, work.pdf_text()]
    texts += [file.read_text(errors="replace") for file in work.report.iterdir()
              if file.suffix != ".pdf"]
    assert not any(part in text for part in ("Zq7@", "Zq7%40") for text in texts)
    return result.stderr


@pytest.mark.parametrize("way", ["url", "option file", "url with option file"])
def test_mariadb_gives_the_same_as_sqlite(work, server, way):
    write_sqlite(work.folder / "spot.sqlite", ROWS)
    run(work, "path = spot.sqlite")
    expected = work.measurements()
    assert expected["s", "main/écriture", "2.cali", "inclusive"] == 1

    options = option_file(work, server)
    run(work, {"url": url(server), "option file": "path = spot.cnf",
               "url with option file": f"url = mysql:///spot?read_default_file={options}"}[way])
    assert work.measurements() == expected


def test_a_wrong_password_is_refused(work, server):
    assert "Access denied" in run(work, url(server, PASSWORD + "!"), status=2)


def test_a_database_without_runs_is_named(work, server):
    assert "mysql://localhost/other" in run(work, url(server, database="other"), status=2)


AUTHORITIES = ["ssl-ca = {ca}", "ssl_ca={ca}", "!include {included}",
               "ssl-ca = {ca}\nssl-verify-server-cert"]


def naming(work, line, authority):
    included = work.write("included.cnf", f"[client]\nssl-ca = {authority}\n")
    return line.format(ca=authority, included=included) + "\n"


def tls_option_file(work, port, more=""):
    work.write("spot.cnf", f'[client]\nhost = 127.0.0.1\nport = {port}\ndatabase = spot\n'
                           f'user = reader\npassword = "{PASSWORD}"\n{more}')


@pytest.mark.parametrize("line", [*AUTHORITIES, "ssl-verify-server-cert = 1"])
def test_asking_for_tls_never_falls_back_to_plain_text(work, server, line):
    option_file(work, server, naming(work, line, make_certificate(work.folder, "ca")))
    assert "SSL is required" in run(work, "path = spot.cnf", status=2)


@pytest.mark.parametrize("line", ["loose-ssl-ca = ca.pem", "loose_ssl_capath=certificates",
                                  "loose-ssl-verify-server-cert", 'ssl-mode = "VERIFY_IDENTITY"',
                                  "ssl_mode=required"])
def test_a_demand_for_tls_that_the_connector_ignores_is_refused(work, server, line):
    option_file(work, server, line + "\n")
    assert "spot.cnf:6: MariaDB Connector/C ignores" in run(work, "path = spot.cnf", status=2)

    included = work.write("more/tls.cnf", f"[client]\n{line}\n")
    for directive in f"!include {included}", f"!includedir {included.parent}":
        option_file(work, server, directive + "\n")
        assert "tls.cnf:2: MariaDB Connector/C ignores" in run(work, "path = spot.cnf", status=2)


@pytest.mark.parametrize("lines", ["ssl=0", "skip-ssl", "ssl-verify-server-cert = 0",
                                   "ssl-mode = PREFERRED", "loose-ssl-verify-server-cert = 0",
                                   "[mysqld]\nssl-ca = /the/servers/own.pem",
                                   "[mysqld]\nloose-ssl-ca = /the/servers/own.pem"])
def test_other_mentions_of_tls_do_not_require_it(work, server, lines):
    option_file(work, server, lines + "\n")
    assert run(work, "path = spot.cnf") == ""


def test_tls_is_used_where_the_server_offers_it(work, tls_server):
    port, certificate = tls_server
    assert run(work, f"url = mysql://reader:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/spot") == ""
    for line in "", f"ssl-mode = VERIFY_CA\nssl-ca = {certificate}\n":
        tls_option_file(work, port, line)
        assert run(work, "path = spot.cnf") == ""
    tls_option_file(work, port, "ssl-enforce = 0\n")
    assert "Access denied" in run(work, "path = spot.cnf", status=2)


@pytest.mark.parametrize("line", AUTHORITIES)
def test_the_certificate_must_come_from_the_authority(work, tls_server, line):
    port, certificate = tls_server
    tls_option_file(work, port, naming(work, line, certificate))
    assert run(work, "path = spot.cnf") == ""
    tls_option_file(work, port, naming(work, line, make_certificate(work.folder, "other")))
    assert "certificate" in run(work, "path = spot.cnf", status=2)


def test_reading_an_option_file_opens_no_connection_of_its_own(work, server):
    option_file(work, server)
    work.write("job.ini", "[report]\noutputs = csv\n[source s]\nformat = spot\npath = spot.cnf\n")
    subprocess.run(["strace", "-f", "-o", "trace", "-e", "trace=connect", work.program, "job.ini"],
                   cwd=work.folder, check=True)
    trace = (work.folder / "trace").read_text()
    assert trace.count(str(server)) == 1 and "AF_INET" not in trace


def test_a_silent_server_times_out(work):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/socket")
        listener.listen()
        assert "cannot connect" in run(work, url(f"{folder}/socket") + "\ntimeout = 1s", status=2)
