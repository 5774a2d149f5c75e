"""Runs the manual's examples, page by page, and checks its links and what it says that they print."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
BLOCK = re.compile(r"^ *```(\w+)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# These would call a model, so they only give their estimate.
KINDS = "jev|anthropic|gemini|openai|decisions|openrouter|azure|groq|cerebras|deepseek|xai|mistral|together|fireworks"
PAID = re.compile(rf" '?(\w+=)?({KINDS}|ollama|lmstudio|vllm|llamacpp):|models\.toml")
UNPAID = re.compile("--dry-run|--print-request")
# These serve until they are stopped, have no estimate to give, or need a tool or a cluster of their own.
NOT_RUN = re.compile(r"shotclock (serve|check)|^(cargo|scripts/|sqlite3)|sbatch|SLURM", re.IGNORECASE)


def commands(block):
    lines = [line.split(" # ")[0].strip() for line in block.replace("\\\n", "").splitlines()]
    return [f"{line} --dry-run" if PAID.search(line) and not UNPAID.search(line) else line for line in lines]


def undated(report):
    return re.sub(r"Begun on \S+", "Begun on DATE", report)


def run(*command):
    keyless = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(command, env=keyless, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, f"{command[-1]}\n{ran.stderr}"
    return ran.stdout


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if re.search("```(sh|python)", page.read_text())], ids=name)
def test_the_examples_run(page):
    shutil.copytree(ROOT / "examples", "examples")
    # What the pages take the reader to have already.
    Path("bots").mkdir()
    for bot in ("chatgpt.js", "copilot.md", "gemini.txt", "bots/mine.js"):
        Path(bot).write_text("function findBestMove() { return { x: 0, r: 0 } }")
    run("shotclock", "run", "hockey", "--seeds=1", "--out=RUN")
    printed = None
    for language, block in BLOCK.findall(page.read_text()):
        if language == "text" and printed is not None:
            assert words(undated(block)) in words(undated(printed)), printed
        printed = None
        if language == "python":
            Path("example.py").write_text(block)
            printed = run("python", "example.py")
        elif language == "toml" and re.search("^(game|cases) =", block, re.MULTILINE):
            Path("models.toml").write_text(block)
            run("shotclock", "run", "models.toml", "--dry-run")
        elif language == "sh" and "#SBATCH" not in block:
            for line in commands(block):
                if line and not NOT_RUN.search(line):
                    printed = run("bash", "-ec", line)


def words(text):
    return " ".join(text.split())


def test_the_recipe_tells_slowness_from_poor_judgement():
    blocks = BLOCK.findall((ROOT / "docs/games/drills.md").read_text())
    recipe = next(block for language, block in blocks if language == "toml")
    Path("models.toml").write_text(
        re.sub(r"players = \[.*\]", 'players = ["slow=cpu,delay=450ms"]', recipe, flags=re.DOTALL)
    )
    sweep = next(block for _, block in blocks if "sweep models.toml" in block)
    assert "slow loses 0 to judgement and 10.0 to slowness" in run("bash", "-ec", sweep)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), f"{name(page)}: {file}#{anchor}"


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    listed = {contents.parent / file for file in re.findall(r"\]\(([^)#]+)", contents.read_text())}
    assert set(MANUAL) - listed == {contents}
