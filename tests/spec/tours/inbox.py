def use(server, dial):
    ada = dial()
    ada.ask("hello")
    ada.ask("inbox")
