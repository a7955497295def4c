import pytest


@pytest.fixture(scope="session")
def hddl_files(tmp_path_factory):
    """Writes a domain and a problem, and gives their paths."""
    folder = tmp_path_factory.mktemp("hddl")

    def write(*texts):
        paths = folder / "domain.hddl", folder / "problem.hddl"
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return paths

    return write
