#!/usr/bin/env python3
"""Times wolf beside its peers on the workloads in benches/workloads and checks that the answers agree.

usage: benches/peers/versus.py PATH_TO_WOLF [NAME... | natural]

Wolf's figure is the CPU time of its whole process, the best of three. The peer's is one run, imports left out.
The peers are installed on first use into the user's cache folder; that needs Python 3.12 or micromamba.
Exit status 1 if an answer differs or a ratio is under its target.
"""
import json
import resource
import statistics
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEERS = Path.home() / '.cache' / 'wolf-peers'
TARGETS = {  # workload: (peer, how many times faster wolf should be)
    'big_sum': ('Icepool', 30), 'keep_highest': ('Icepool', 30), 'l5r': ('Icepool', 20),
    'risk': ('Icepool', 30), 'opposed': ('Icepool', 20), 'sets_straights': ('Icepool', 20),
    'wod_duel': ('Icepool', 10), 'village': ('Storm', 10), 'tug': ('Storm', 3)}
sys.set_int_max_str_digits(0)


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=300).stdout


def install_peers() -> None:
    if (PEERS / 'ready').exists():
        return
    if sys.version_info >= (3, 12):
        run(sys.executable, '-m', 'venv', PEERS)
    else:  # Older Pythons get an older, slower Icepool, which would flatter wolf.
        run('micromamba', 'create', '-y', '-q', '-p', PEERS, '-c', 'conda-forge', 'python=3.13', 'pip')
    run(PEERS / 'bin/python', '-m', 'pip', 'install', '-q', '--only-binary', ':all:', 'icepool>=2.2.2,<3', 'stormpy>=2,<3')
    (PEERS / 'ready').touch()


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_wolf(wolf: str, name: str) -> tuple[float, Fraction]:
    before = children_cpu()
    output = run(wolf, '--format', 'json', HERE.parent / 'workloads' / f'{name}.wolf')
    return children_cpu() - before, Fraction(json.loads(output.splitlines()[-1])['exact'])


def time_asserts(wolf: str, path: Path) -> float:
    before = children_cpu()
    run(wolf, path)
    return children_cpu() - before


def natural(wolf: str) -> bool:
    """Each of these scripts asserts its answer. Times under 10 ms count as 10 ms."""
    ratios, is_wrong = [], False
    for path in sorted((HERE.parent / 'workloads' / 'natural').iterdir()):
        seconds = min(time_asserts(wolf, path) for _ in range(3))
        expected, peer_seconds = run(PEERS / 'bin/python', HERE / 'natural.py', path.stem).split()
        same = Fraction(path.read_text().split()[-1]) == Fraction(expected)
        is_wrong |= not same
        ratios.append(max(seconds, 0.01) / max(float(peer_seconds), 0.01))
        print(f'{path.stem:25} wolf {seconds:6.3f} s  peer {float(peer_seconds):6.3f} s  '
              f'{ratios[-1]:6.2f}{"" if same else "  ANSWERS DIFFER"}', flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"wolf's time over the peer's: geometric mean {mean:.2f} (target 1), worst {max(ratios):.1f} (target 50)")
    return is_wrong or mean > 1 or max(ratios) > 50


def main(wolf: str, *names: str) -> bool:
    install_peers()
    if names == ('natural',):
        return natural(wolf)
    short = []
    for name in names or TARGETS:
        peer, target = TARGETS[name]
        try:
            seconds, answer = min(time_wolf(wolf, name) for _ in range(3))
        except (subprocess.SubprocessError, KeyError, IndexError, ValueError) as error:
            print(f'{name:15} no exact answer ({type(error).__name__})')
            short.append(f'{name} failed')
            continue
        expected, peer_seconds = run(PEERS / 'bin/python', HERE / 'peers.py', name).split()[-2:]
        ratio, same = float(peer_seconds) / max(seconds, 1e-4), answer == Fraction(expected)
        print(f'{name:15} wolf {seconds:7.3f} s  {peer:7} {float(peer_seconds):6.2f} s  '
              f'{ratio:7.1f}x (target {target}x){"" if same else "  ANSWERS DIFFER"}', flush=True)
        if not same or ratio < target:
            short.append(f'{name} {ratio:.1f}x of {target}x' if same else f'{name} wrong')
    print('short: ' + ', '.join(short) if short else 'every target met')
    return bool(short)


if __name__ == '__main__':
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
