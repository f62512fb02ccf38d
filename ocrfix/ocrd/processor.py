"""Correcting a file group of an OCR-D workspace into a new one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, tee
from pathlib import Path
from typing import Any

import click
from ocrd import Processor, Workspace
from ocrd.decorators import ocrd_cli_options, ocrd_cli_wrap_processor
from ocrd.processor.base import ResourceNotFoundError
from ocrd_models.ocrd_file import OcrdFileType
from ocrd_models.ocrd_page import parse, parseString, to_xml
from ocrd_utils import config, make_file_id, pushd_popd

from ocrfix.corpus.wordlists import read_words
from ocrfix.documents.loading import read_document
from ocrfix.documents.order import ordered_lines
from ocrfix.edits import Line, Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import write_bytes
from ocrfix.ocrd.outlines import clip_new_words, word_outlines
from ocrfix.pipeline.correct import Pipeline
from ocrfix.pipeline.results import Totals
from ocrfix.pipeline.writing import ends_broken
from ocrfix.report.file import format_report
from ocrfix.training.trainer import BUILT_IN

PageFiles = Sequence[OcrdFileType | None]
"""A page's file in each input group: the one to correct, and then its other readings."""

_REPORT_TYPE = "application/jsonl"
_UNREADABLE = (InputError, OSError, ValueError)
"""What reading or fetching a file can raise."""


class OcrfixProcessor(Processor):
    """Correct the OCR text of the first input file group.

    Further input groups are other readings of the same pages, such as a second engine's, and may
    lack pages. Without a model, the corrector first learns from all the selected pages.

    PAGE is written as PAGE, with words, lines and regions in agreement. ALTO, hOCR and plain text
    keep their format. A second output group receives each page's report as JSON Lines.
    """

    executable = "ocrd-ocrfix"
    metadata_filename = "ocrd/ocrd-tool.json"

    def setup(self) -> None:
        options = dict(self.parameter)
        model = options.pop("model", None)
        del options["keep_original"]
        for name in ("lexicon", "protect"):
            if path := options.pop(name, None):
                options[name] = read_words(self._resource(path), None)
        if model and model != BUILT_IN:
            model = self._resource(model)
        self._configured = Pipeline(model or None, **options)
        self._configured.judge([])  # An unknown language fails now, and not on every page.

    def process_workspace(self, workspace: Workspace) -> None:
        """Learn from the pages, and then correct each."""
        with pushd_popd(workspace.directory):
            self.workspace = workspace
            self.verify()
            inputs, outputs = self.input_file_grp.split(","), self.output_file_grp.split(",")
            if len({*inputs, *outputs}) < len(inputs) + len(outputs):
                raise UsageError("name each file group once; an input group is never replaced")
            if inputs[1:]:
                self._configured.check_takes_readings()
            self._previous = {b: a for a, b in pairwise(workspace.mets.physical_pages)}
            self._pipeline = self._learned()
        super().process_workspace(workspace)

    def process_page_file(self, *input_files: OcrdFileType | None) -> None:
        """Correct one page, and add its files to the workspace."""
        if (source := input_files[0]) is None:
            return  # The page has only other readings.
        groups = self.output_file_grp.split(",")
        ids = [make_file_id(source, group) for group in groups]
        if config.OCRD_EXISTING_OUTPUT != "OVERWRITE":
            for file_id in ids:
                if any(self.workspace.mets.find_files(ID=file_id)):
                    raise FileExistsError(f"the file {file_id} exists; add --overwrite")
        document = read_document(name := self._local(source))
        totals = Totals()
        (correction,) = self._pipeline.correct_sections(
            [document],
            self._readings(input_files, totals.notices),
            keep_original=self.parameter["keep_original"],
            continued=self._is_continued(source),
        )
        output = correction.data
        if document.format == "page":
            output = self._finished_page(output, name, ids[0])
        results = [
            (Path(name).suffix, source.mimetype, output),
            (".jsonl", _REPORT_TYPE, format_report(correction.edits, Path(name).name)),
        ]
        for group, file_id, (suffix, mimetype, data) in zip(groups, ids, results, strict=False):
            path = f"{group}/{file_id}{suffix}"
            Path(group).mkdir(exist_ok=True)
            write_bytes(path, data, [file.local_filename for file in input_files if file])
            self.workspace.add_file(
                group,
                file_id=file_id,
                page_id=source.pageId,
                local_filename=path,
                mimetype=mimetype,
            )
        totals.add(correction)
        self.logger.info("page %s: %s", source.pageId, "; ".join(str(totals).splitlines()))
        for notice in totals.notices:
            self.logger.warning("page %s: %s", source.pageId, notice)

    def _resource(self, name: str) -> str:
        try:
            return str(self.resolve_resource(name))
        except ResourceNotFoundError:
            raise InputError(f"cannot read {name}: it is no file, nor an OCR-D resource") from None

    def _learned(self) -> Pipeline:
        pipeline = self._configured
        if not pipeline.learns_alone:
            return pipeline
        pages = self.zip_input_files(require_first=True, on_error="abort")
        if len(pages) < 2:
            return pipeline
        lines, readings = tee(self._readable(pages))
        return pipeline.adapted((own for own, _ in lines), (others for _, others in readings))

    def _readable(
        self, pages: Sequence[PageFiles]
    ) -> Iterator[tuple[Sequence[Line], list[Reading]]]:
        for files in pages:
            with suppress(*_UNREADABLE):  # The page fails with its cause when its turn comes.
                yield self._lines(files[0]), self._readings(files, [])

    def _readings(self, files: PageFiles, notices: list[str]) -> list[Reading]:
        readings = []
        for file in filter(None, files[1:]):
            try:
                readings.append(Reading(file.fileGrp, self._lines(file)))
            except _UNREADABLE as error:
                notices.append(f"the reading {file.fileGrp} went unused: {error}")
        return readings

    def _lines(self, file: OcrdFileType) -> Sequence[Line]:
        return ordered_lines(read_document(self._local(file)))

    def _local(self, file: OcrdFileType) -> str:
        if self.download:
            file = self.workspace.download_file(file)
        if not file.local_filename:
            raise InputError(f"the workspace holds no local copy of {file.ID}")
        return str(file.local_filename)

    def _finished_page(self, data: bytes, source: str, new_id: str) -> bytes:
        """PAGE gets its new ID and this step, as from any processor. METS records every step."""
        page = parseString(data, silence=True)
        clip_new_words(page, word_outlines(parse(source, silence=True)))
        page.set_pcGtsId(new_id)
        self.add_metadata(page)
        return str(to_xml(page)).encode()

    def _is_continued(self, file: OcrdFileType) -> bool:
        """Whether the page before broke off a word, whose second half cannot be judged alone."""
        if previous := self._previous.get(file.pageId):
            for before in self.workspace.mets.find_files(pageId=previous, fileGrp=file.fileGrp):
                if before.mimetype == file.mimetype:
                    with suppress(*_UNREADABLE):
                        return ends_broken(self._lines(before))
        return False


@click.command()
@ocrd_cli_options
def command(*arguments: Any, **options: Any) -> None:
    ocrd_cli_wrap_processor(OcrfixProcessor, *arguments, **options)
