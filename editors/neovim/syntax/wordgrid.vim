if exists('b:current_syntax')
  finish
endif

runtime syntax/puzzle-ls.vim

let b:current_syntax = 'wordgrid'
