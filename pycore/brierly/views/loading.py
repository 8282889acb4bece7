"""Where templates come from: the sources, or the modules that the site's build compiled from them."""

from pathlib import Path

from jinja2 import BaseLoader, ModuleLoader, PackageLoader

# Compiling the templates in the browser would take a seventh of the time to the first score.
COMPILED_FOLDER = "compiled_templates"


def markup_loader() -> BaseLoader:
    compiled = Path(__file__).with_name(COMPILED_FOLDER)
    return ModuleLoader(compiled) if compiled.is_dir() else PackageLoader("brierly.views")
