" What both languages share.

syntax match puzzleFrame /[|+\u2500-\u257f]\|[-=]\{3,}/
syntax match puzzleComment /\S\@1<!\%(#\|\/\/\).*/
syntax match puzzleDirective /^\s*\a[[:alnum:]_-]*\%(\s\+\%(\w[[:alnum:]_-]*\|-\=\d[0-9, -]*\)\)\=\s*:/ nextgroup=puzzleValue
syntax match puzzleValue /.*/ contained contains=puzzleComment
" A title runs to the end of its line, so it holds no comment.
syntax match puzzleDirective /\c^\s*title\s*:/ nextgroup=puzzleTitle
syntax match puzzleTitle /.*/ contained

highlight default link puzzleFrame Delimiter
highlight default link puzzleComment Comment
highlight default link puzzleDirective Keyword
highlight default link puzzleValue String
highlight default link puzzleTitle Title
