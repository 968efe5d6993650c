require("puzzle-ls.buffer").set_up()
