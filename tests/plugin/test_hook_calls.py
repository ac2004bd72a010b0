"""Hooks that offer parts are called as pluggy calls any hook."""

from types import SimpleNamespace

import pytest

from caverna import Controller, Registry, hookimpl, hookspec


def agent(name):
    return type(name, (Controller,), {"name": name, "act": lambda *_: "up"})


def plugin(function, hook="caverna_controllers", **options):
    return SimpleNamespace(anything=hookimpl(specname=hook, **options)(function))


def registry_of(**plugins):
    return Registry(plugins, installed=False)


def test_each_is_called_once_in_pluggys_order_and_may_return_nothing():
    calls = []
    registry = registry_of(
        a=plugin(lambda: calls.append("first"), tryfirst=True),
        b=plugin(lambda: calls.append("plain")),
        c=plugin(lambda: calls.append("last"), trylast=True),
    )
    assert (registry.controllers.names, registry.failures) == ([], [])
    assert calls == ["first", "plain", "last"]


def test_a_wrapper_sees_and_changes_the_others_parts_even_beside_a_broken_plugin():
    def without_bad():
        lists = yield
        return [[part for part in parts if part.name != "bad"] for parts in lists] + [
            [agent("new")]
        ]

    sound = {"a": plugin(without_bad, wrapper=True), "b": plugin(lambda: map(agent, ["bad", "ok"]))}
    assert registry_of(**sound).controllers.names == ["new", "ok"]
    registry = registry_of(**sound, c=plugin(lambda: 1 / 0))
    assert registry.controllers.names == ["new", "ok"]
    assert [failure.plugin for failure in registry.failures] == ["c"]


def test_a_broken_wrapper_is_reported_alone():
    def breaks_on_any_part():
        return [1 / 0 for _ in (yield)]

    registry = registry_of(
        a=plugin(breaks_on_any_part, wrapper=True), b=plugin(lambda: [agent("ok")])
    )
    assert registry.controllers.names == ["ok"]
    assert [failure.plugin for failure in registry.failures] == ["a"]


@pytest.mark.parametrize("options", [{}, {"tryfirst": True}, {"trylast": True}])
def test_another_plugins_part_wins_over_a_bundled_one(options):
    mine = agent("astar")
    registry = Registry({"mine": plugin(lambda: [mine], **options)})
    assert (registry.controllers["astar"], registry.failures) == (mine, [])


def test_a_hook_of_ones_own_gets_the_arguments_that_it_is_given():
    class Specs:
        @hookspec
        def caverna_bots(self, registry, size): ...

    registry = registry_of(
        a=plugin(lambda size: [agent(size)], "caverna_bots"),
        b=plugin(lambda: [Specs], "caverna_hookspecs"),
    )
    bots = registry.collect("caverna_bots", "bot", Controller, arguments={"size": "big"})
    assert bots.names == ["big"]
    with pytest.raises(TypeError, match="needs `arguments` for size"):
        registry.collect("caverna_bots", "bot", Controller)
