if exists('b:current_syntax')
  finish
endif

syntax match sudokuGiven /\<[1-9]\d\>\|[1-9]/
highlight default link sudokuGiven Number
runtime syntax/puzzle-ls.vim

" A rule of the setter's own goes on over the indented lines below it.
syntax region sudokuRule start=/^\s*\%(define\s\+\a[[:alnum:]_-]*\s*\%(([^)]*)\)\=\|require\|value\s\+\h\w*\)\s*:/
      \ skip=/\n\s\+\S/ end=/$/ keepend contains=@sudokuExpression,puzzleComment
syntax cluster sudokuExpression
      \ contains=sudokuRuleHead,sudokuKeyword,sudokuBoolean,sudokuCell,sudokuFunction,sudokuNumber,sudokuOperator
syntax match sudokuOperator /[-+*/%<>=!]/ contained
syntax match sudokuNumber /\<\d\+\>/ contained
syntax match sudokuCell /\c\<r\d\+c\d\+\>/ contained
syntax match sudokuFunction /\<\h\w*\ze(/ contained
syntax match sudokuName /\a[[:alnum:]_-]*/ contained
syntax match sudokuRuleHead /^\s*\%(define\|require\|value\)\>/ contained nextgroup=sudokuName skipwhite
syntax keyword sudokuKeyword and or not in if else for contained
syntax keyword sudokuBoolean True False contained
" It must come after the operators, or // would be two of them.
syntax match puzzleComment /\S\@1<!\/\/.*/

highlight default link sudokuRuleHead Keyword
highlight default link sudokuKeyword Keyword
highlight default link sudokuBoolean Boolean
highlight default link sudokuName Function
highlight default link sudokuFunction Function
highlight default link sudokuCell Identifier
highlight default link sudokuNumber Number
highlight default link sudokuOperator Operator

let b:current_syntax = 'sudoku'
