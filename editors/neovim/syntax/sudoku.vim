if exists('b:current_syntax')
  finish
endif

syntax match sudokuGiven /\<[1-9]\d\>\|[1-9]/
highlight default link sudokuGiven Number
runtime syntax/puzzle-ls.vim

let b:current_syntax = 'sudoku'
