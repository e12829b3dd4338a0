import pytest

import simdom
from simdom.runs.plan import memory

GB = 10**9
VERSIONS = {
    2: ("0::/pod/box", "pod", "memory.max", "memory.current", "inactive_file"),
    1: (
        "5:cpu:/\n4:memory:/docker/box",
        "memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_inactive_file",
    ),
}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_containers_limit_counts(tmp_path, monkeypatch, version):
    membership, folder, limit, used, cached = VERSIONS[version]
    files = {limit: GB // 2, used: GB // 2 - 10**6, "memory.stat": f"anon 5\n{cached} {GB // 10}\n"}
    for group, own in ((tmp_path / folder, files), (tmp_path / folder / "box", files | {limit: "max"})):
        group.mkdir()
        for name, text in own.items():
            (group / name).write_text(str(text))
    (tmp_path / "cgroup").write_text(membership)
    monkeypatch.setattr(memory, "_MEMBERSHIP", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    assert memory.free_bytes() == GB // 10 + 10**6
    with pytest.raises(simdom.SimdomError, match=r"0\.1 GB is free"):
        simdom.simulate(matches=200_000, keep="deals")
