class Member:
    """A stand-in for a visitor, which keeps what it is told."""

    address = "host"

    def __init__(self, rooms, name, key=None):
        self.rooms = rooms
        self.name = name
        self.key = key
        self.view = None
        self.notice = None

    def tell(self, news):
        setattr(self, "notice" if isinstance(news, str) else "view", news)

    def ask(self, *request):
        self.notice = None
        self.rooms.handle(self, list(request))
        return self
