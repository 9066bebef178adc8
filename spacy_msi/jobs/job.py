"""One run: read and check the input, learn from a sample of it, then do each batch and join."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

import srsly
from spacy.language import Language

from ..errors import CorpusError, MsiError
from ..formats import Corpus, Options, Output, Part, renderer
from ..lexicon.own import WordnetFile
from ..lexicon.sense_ids import check_style
from ..pipeline.aligner import Aligner
from ..pipeline.disambiguator import Disambiguator
from ..progress import Progress, silent
from .cluster import Cluster
from .passes import Passes, Report
from .processes import Processes, default_jobs
from .spool import Spool
from .store import Store, fingerprint, work_folder
from .task import Task, run_code
from .workers import Pool, WorkersLost, versions

_PACKAGE = Path(__file__).parent.parent
_LARGE = 100_000_000  # characters, from which finished batches are worth compressing


@dataclass
class Job:
    """From a corpus to an output. What can be checked without reading is checked at once.

    `jobs=None` chooses a number of processes. `sample` is how many words of each language the
    aligner learns from: None chooses, and 0 learns nothing.
    """

    inputs: Sequence[str | Path]
    output: str | Path
    options: Options = field(default_factory=Options)
    _: KW_ONLY
    links: Sequence[str | Path] = ()
    jobs: int | None = 1
    scheduler: str | None = None
    sample: int | None = None
    all_pairs: bool = False
    count_senses: bool = False
    sense_ids: str | None = None
    code: str | Path | None = None
    protected: Sequence[str | Path] = ()  # further files that no output may replace

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise MsiError(f"--jobs is {self.jobs}. Give a number of processes, from 1.")
        if self.sample is not None and self.sample < 0:
            raise MsiError(f"--sample is {self.sample}. Give a number of words, or 0 for none.")
        if self.sense_ids:
            check_style(self.sense_ids)
        self._code = (str(self.code), Path(self.code).read_bytes()) if self.code else None
        if self._code:
            run_code(*self._code)
        self._corpus = Corpus.find(self.inputs, self.links)
        self.folder = work_folder(Path(self.output))
        self._render = renderer(self._output([]))

    def _output(self, named: list[Path]) -> Output:
        others = (Path(one).expanduser() for one in (*named, *self.protected, self.code) if one)
        inputs = [*self._corpus.paths, *filter(os.path.isfile, others)]
        return Output(Path(self.output), inputs, self.folder)

    def run(self, nlp: Language | None = None, progress: Progress = silent) -> Report:
        """Apply a pipeline of one `msi_disambiguator` or `msi_aligner`, which keeps what it learns.

        Without one, the corpus is only converted.
        """
        task = self._task(nlp)
        state = task.component and task.component.to_bytes()
        config = nlp.get_pipe_config(nlp.pipe_names[0]) if nlp else {}
        options = config.get("options") or {}
        named = [WordnetFile.named(one).path for one in config.get("wordnets") or ()]
        named += [Path(one) for one in options.values() if one and isinstance(one, str)]
        named += [task.component.lexicon.folder] if task.component else []
        output = self._output(named)
        settings = fingerprint(versions(), _PACKAGE, config, named, state, task.settings())
        store = Store(self.folder)
        try:
            report = self._run(task, store, settings, output, progress)
        except BaseException as error:
            if task.component and state:
                task.component.from_bytes(state)
            # Bad input has to change, and then nothing that was made from it is of use. On a
            # cluster, or after an earlier run got by, the fault may be this machine's or another's.
            is_bad_input = isinstance(error, MsiError) and not isinstance(error, WorkersLost)
            store.close(keep=bool(self.scheduler) or not (is_bad_input and store.is_fresh))
            if store.finished and isinstance(error, OSError | WorkersLost):
                cause = getattr(error, "strerror", None)
                raise MsiError(
                    f"{f'Cannot write {self.output}: {cause}.' if cause else error} "
                    f"The same command goes on from the finished parts in {self.folder}."
                ) from None
            raise
        store.close(keep=False)
        return report

    def _task(self, nlp: Language | None) -> Task:
        component: Aligner | Disambiguator | None = None
        match nlp and nlp.pipeline:
            case [(_, Aligner() | Disambiguator() as only)]:
                component = only
            case list():
                raise MsiError("A job takes a pipeline of one msi_disambiguator or msi_aligner.")
        aligner = component.aligner if isinstance(component, Disambiguator) else component
        if aligner:
            aligner.all_pairs |= self.all_pairs
        elif self.options.documents:
            aligner = Aligner()
        return Task(component, aligner, self._render, self.sense_ids, self.count_senses, self._code)

    def _run(
        self, task: Task, store: Store, settings: str, output: Output, progress: Progress
    ) -> Report:
        with ExitStack() as stack:
            pool: Pool | None = None
            if self.scheduler:
                pool = stack.enter_context(closing(Cluster(self.scheduler)))
            file = stack.enter_context(tempfile.TemporaryFile(dir=self.folder))
            with progress("Reading", None):
                spool = Spool(file, self._checked(task))
            sample = self._sample(task, spool)
            task.compress = spool.size(range(len(spool))) > _LARGE
            store.start(fingerprint(settings, spool.digest, sample))
            if not pool and (count := self._processes(task, spool)) > 1:
                pool = Processes(count, lambda: task.load(spool.langs), not task.may_use_torch())
                stack.callback(pool.close)
            passes = Passes(task, spool, store, pool, progress)
            passes.learn(sample)
            report = passes.write(output)
            report.notes[:0] = self.options.notes
            if isinstance(pool, Processes) and pool.size() < count:
                report.notes.append(
                    f"{count - pool.size()} of {count} workers were killed, perhaps for lack of "
                    "memory. The others did their work."
                )
            return report

    def _checked(self, task: Task) -> Iterator[Part]:
        is_translated = False
        for part in self._corpus.parts(self.options):
            if isinstance(task.component, Disambiguator):
                for lang in part.langs:
                    task.component.lexicon.require(lang)
            is_translated |= len(part.langs) > 1
            yield part
        if isinstance(task.component, Aligner) and not is_translated:
            raise CorpusError("There is only one language, so nothing to align. Add a translation.")

    def _sample(self, task: Task, spool: Spool) -> list[int]:
        match task.component:
            case Aligner(method="statistical") | Disambiguator(method=object(uses_links=True)):
                return spool.sample(self.sample, task.component.lexicon.languages)
        return []

    def _processes(self, task: Task, spool: Spool) -> int:
        # PyTorch uses all the cores itself, and a model takes gigabytes.
        default = 1 if task.may_use_torch() else default_jobs(len(spool), len(spool.langs))
        count = min(self.jobs or default, len(spool))
        try:
            return count if count > 1 and srsly.pickle_dumps(task) else 1
        except Exception as error:  # a user's own method may hold anything
            if self.jobs:
                raise MsiError(f"The method does not pickle: {error}. Use --jobs 1.") from None
            return 1
