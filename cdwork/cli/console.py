"""Click in Chinese or English: its help and its own complaints, which it has only in English."""

import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NoReturn

import click

from cdwork.messages import InputError, Text, joined, said, speaking, suggestion

HELP = Text("Show this help.", "显示帮助。")


def tell(message: Text) -> None:
    click.echo(said(message))


class Option(click.Option):
    def __init__(self, *names: Any, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.text = settings["help"]  # click would keep only its English


class Command(click.Command):
    """`help` and `usage` are `Text`."""

    def __init__(self, *names: Any, usage: str = "", **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.usage = usage

    def format_help(self, context: click.Context, page: click.HelpFormatter) -> None:
        page.write_usage(context.command_path, said(self.usage), said(Text("Usage: ", "用法：")))
        page.write(f"\n{said(self.help)}\n")
        options = [each for each in self.get_params(context) if isinstance(each, click.Option)]
        records = [(each.get_help_record(context), getattr(each, "text", HELP)) for each in options]
        write_list(page, Text("Options", "选项"), {record[0]: text for record, text in records if record})
        if commands := getattr(self, "commands", None):
            summaries = {name: said(each.help).split("\n")[0] for name, each in commands.items()}
            write_list(page, Text("Commands", "命令"), summaries)


def write_list(page: click.HelpFormatter, title: Text, rows: dict[str, str]) -> None:
    with page.section(said(title)):
        page.write_dl([(name, said(text)) for name, text in rows.items()])


class Commands(Command, click.Group):
    command_class = Command

    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        """The language is settled before parsing, since parsing can fail or show help."""
        words = [part for word in (sys.argv[1:] if args is None else args) for part in word.split("=", 1)]
        asked = [value for name, value in pairwise(words) if name in ("--lang", "lang")]
        for stream in (sys.stdout, sys.stderr):  # a GBK console cannot show every word
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
        with speaking(asked[-1] if asked else None):
            try:
                settings["standalone_mode"] = False
                return super().main(args, *others, **settings)
            except click.exceptions.NoArgsIsHelpError as error:
                _leave(error.format_message(), 2)
            except click.UsageError as error:
                _leave(_error(InputError(_complaint(error))), 2)
            except InputError as error:
                _leave(_error(error), 1)
            except click.Abort:
                _leave(said(Text("Interrupted. Earlier output is unchanged.", "已中断，原有的结果没有改动。")), 130)


def _error(error: InputError) -> str:
    return f"错误：{error}" if error.lang == "zh" else f"Error: {error}"


def _leave(message: str, code: int) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(code)


def _complaint(error: click.UsageError) -> Text:
    chinese = "命令的写法有误。"
    if isinstance(error, click.NoSuchOption):
        chinese = f"没有 {error.option_name} 这个选项。{suggestion(error.option_name, error.possibilities or ()).zh}"
    elif isinstance(error, click.BadOptionUsage):
        chinese = f"{error.option_name} 后面所跟的值个数不对。"
    elif isinstance(error, click.MissingParameter) and error.param:
        chinese = f"缺少 {error.param.human_readable_name}。"
    elif isinstance(error, click.exceptions.NoSuchCommand):
        chinese = f"没有 {error.command_name} 这个命令。{suggestion(error.command_name, error.possibilities or ()).zh}"
    path = error.ctx.command_path if error.ctx else "cdwork"
    advice = Text(f"Try '{path} --help'.", f"可运行 {path} --help 查看帮助。")
    return joined([Text(error.format_message(), chinese), advice])
