"""The work that one student, or one group, has handed in."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from caverna.agents.folders import files_below, is_python
from caverna.agents.source_scan import defines_agent, helpers_of, only_imports_agent
from caverna.agents.spec import AgentSpec, SourceAgent
from caverna.plugin.registry import Registry
from caverna.support.errors import listed, printable
from caverna.support.textfile import real_path


@dataclass(kw_only=True, eq=False)
class Submission:
    """The work of one student or group, as `find_submissions` gives it."""

    name: str
    """What the download, or the file's own name, calls its author."""
    platform: str = ""
    """It is "moodle" or "canvas", if one of them named the files."""
    id: str = ""
    """The platform's number for the student or group."""
    entry: str = ""
    """In a plain folder, the name of its file or folder."""
    late: bool = False
    """Whether the platform says that it came late."""
    source: str = ""
    """The folder with its files. Or else whatever `--agent` takes for it."""
    main: str = ""
    """The file to run, if the submission is one file and what that brings."""
    left_behind: list[str] = field(default_factory=list)
    """What lay beside that one file, and did not come with it."""
    digest: str = ""
    """It changes when the files do. It is empty if nothing was unpacked."""
    problem: str = ""
    """Why the files could not be unpacked."""
    notes: list[str] = field(default_factory=list)
    """Remarks for the student and the teacher."""
    assigned: list[str] | None = None
    """The rows of the roster that the teacher has given it to, with `--assign`."""
    batch: int = 0
    """Of two submissions by one student, the one with the higher number counts."""

    @property
    def label(self) -> str:
        """What a message calls it."""
        return f"{self.name} ({self.id})" if self.id else self.entry or self.name

    def move_to(self, folder: Path) -> None:
        """Move its unpacked files, in place of any that are there."""
        shutil.rmtree(folder, ignore_errors=True)
        self.source = str(Path(self.source).rename(folder))

    def agent(self, name: str, registry: Registry, file: str = "") -> AgentSpec:
        """Its agent, or the one in the `file` of that name. Its `problem` may say why none runs."""
        source = Path(self.source) if self.digest else self.source
        main, problem = self.main, self.problem
        if file and self.digest and not problem:
            main, problem = self._find(file)
        if problem:
            return AgentSpec(name=name, source=self.source, path=Path(source), problem=problem)
        spec = AgentSpec.parse(source, registry, name=name, main=main)
        if spec.problem:
            return replace(spec, problem=printable(f"There is nothing to run: {spec.problem}"))
        if isinstance(spec, SourceAgent):
            return replace(spec, left_behind=tuple(self.left_behind))
        return spec

    def file_of(self, agent: AgentSpec) -> str:
        """The path, within the submission, of the file that this agent of it starts from."""
        return self._relative(agent.main) if isinstance(agent, SourceAgent) else ""

    def other_agents(self, agents: Iterable[AgentSpec]) -> list[str]:
        """Its files that define an agent, and that none of these `agents` runs or imports."""
        mains = [each.main for each in agents if isinstance(each, SourceAgent)]
        used = [path for main in set(mains) for path in (main, *helpers_of(main))]
        return [
            self._relative(path)
            for path in (self._python_files() if mains else ())
            if defines_agent(path)
            and not only_imports_agent(path)
            and not any(map(path.is_relative_to, used))
        ]

    def _find(self, file: str) -> tuple[str, str]:
        """The path of the file nearest the top that has this name, or why there is none."""
        paths = [self._relative(path) for path in self._python_files()]
        found = [path for path in paths if f"/{path}".endswith(f"/{file}")]
        found = found or [p for p in paths if f"/{p}".lower().endswith(f"/{file}".lower())]
        top = min((path.count("/") for path in found), default=0)
        match [path for path in found if path.count("/") == top]:
            case [only]:
                return only, ""
            case []:
                there = f" The Python files are: {listed(paths)}." if paths else ""
                return "", printable(f"There is no {file}.{there}")
            case several:
                return "", printable(f"There is more than one {file}: {listed(several)}.")

    def _python_files(self) -> list[Path]:
        return list(filter(is_python, files_below(real_path(self.source))))

    def _relative(self, path: Path) -> str:
        return path.relative_to(real_path(self.source)).as_posix()
