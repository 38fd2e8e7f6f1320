"""A table with shortcuts for reading and playing 4th edition."""


class Fourth:
    """A 4th edition campaign, where Anna plays Hans: Cool 45, WP 38, T 40, 2 Fate and 2 Resilience."""

    def __init__(self, table):
        self.table = table

    def __getattr__(self, name):
        return getattr(self.table, name)

    async def sheet(self, name="Hans"):
        return next(c for c in (await self.gm.export())["characters"] if c["name"] == name)

    async def has(self, *keys, name="Hans"):
        sheet = await self.sheet(name)
        return tuple(sheet[key] for key in keys) if keys[1:] else sheet[keys[0]]

    async def totals(self, name="Hans"):
        return {
            fear["source"]: (fear["total"], fear["rating"]) for fear in await self.has("fears", name=name)
        }

    async def edit(self, **options):
        assert not (await self.gm("character edit", character="Hans", **options)).private

    async def round(self, *faces, **options):
        """It must throw just these dice."""
        self.dice.load(*faces)
        shown = await self.gm("round", **options)
        assert len(self.dice.thrown) == len(faces)
        return shown

    async def refuses(self, person, command, cause, **options):
        before = await self.table.state()
        shown = await person(command, **options)
        assert shown.refused(cause), shown
        assert await self.table.state() == before
