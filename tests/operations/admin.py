from tests.support.servers import wyrmhall


def admin(server, *arguments, env=None, check=True):
    """Run `wyrmhall admin` against a server, with the token file that it wrote."""
    done = wyrmhall("admin", "--server", server.url, "--data", server.data, *arguments, env=env)
    if check:
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr
