"""Has mypy check the keywords of `Value.but` against the value's own fields."""

from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import CallableType, Instance, get_proper_type


def _fields_as_keywords(context: MethodSigContext) -> CallableType:
    value, signature = get_proper_type(context.type), context.default_signature
    spread = any(kind.is_star() for kind in getattr(context.context, "arg_kinds", ()))
    if spread or not isinstance(value, Instance) or not value.type.has_base("bot.rules.base.value.Value"):
        return signature
    fields = {
        name: symbol.node.type
        for base in reversed(value.type.mro)
        for name, symbol in base.names.items()
        if isinstance(symbol.node, Var)
        and symbol.node.type
        and not symbol.node.is_classvar
        and name[0] != "_"
    }
    return signature.copy_modified(
        arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=[ARG_NAMED_OPT] * len(fields)
    )


class _But(Plugin):
    def get_method_signature_hook(self, fullname):
        return _fields_as_keywords if fullname.endswith(".but") else None


def plugin(version):
    return _But
