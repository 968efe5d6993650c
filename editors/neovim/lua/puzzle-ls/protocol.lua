---@meta
-- Made from src/lsp/protocol/mod.rs by `UPDATE_EXPECT=1 cargo test`.

---@alias PuzzleOperation
---| { cells: integer[], symbol: string, type: "set" }
---| { groups: integer[][], name: string, numbers: string, type: "add" }
---| { constraint: integer, groups: integer[][], numbers: string, type: "change" }
---| { drawing: integer, line: string, type: "treat" }
---| { constraint: integer, type: "remove" }
---| { band: string, title: string, type: "follow" }

---@alias PuzzleHintStage "technique" | "place" | "step"

---@class PuzzlePreviewParams
---@field textDocument lsp.TextDocumentIdentifier
---@field position lsp.Position
---@field candidates? boolean
---@field trueCandidates? boolean
---@field solution? boolean
---@field step? integer | nil
---@field hint? PuzzleHintStage | nil
---@field stall? boolean
---@field band? string | nil
---@field suggest? boolean
---@field patient? boolean
---@field format? "svg" | "text"

---@class PuzzlePreviewResult
---@field version integer
---@field kind "sudoku" | "wordgrid"
---@field title string
---@field summary string
---@field svg? string
---@field board? PuzzlePreviewBoard
---@field rows integer
---@field columns integer
---@field symbols string[]
---@field range lsp.Range
---@field cells lsp.Range[]
---@field givens integer[]
---@field regions integer[][]
---@field constraints PuzzlePreviewConstraint[]
---@field palette PuzzlePaletteEntry[]
---@field steps integer | nil
---@field stepText string | nil
---@field stepCells integer[]
---@field path PuzzlePreviewPath | nil
---@field band string | nil
---@field suggestions PuzzlePreviewSuggestion[]
---@field noSuggestion string | nil
---@field spoilers boolean
---@field undecided boolean
---@field pending boolean
---@field hasty boolean

---@class PuzzlePreviewPath
---@field bands string[]
---@field techniques string[]
---@field breakIn integer | nil
---@field chart string[]
---@field words string[]

---@class PuzzlePreviewSuggestion
---@field title string
---@field operation PuzzleOperation
---@field svg string | nil
---@field cells integer[]

---@class PuzzlePreviewBoard
---@field lines [string, string][][]
---@field cells [integer, integer][]

---@class PuzzlePreviewConstraint
---@field name string
---@field range lsp.Range | nil
---@field cells integer[]
---@field groups integer[][]
---@field kind string | nil
---@field numbers string
---@field faulty boolean

---@class PuzzlePaletteEntry
---@field name string
---@field label string
---@field heading string
---@field help string
---@field numbers string | nil

---@class PuzzleEditParams
---@field textDocument lsp.TextDocumentIdentifier
---@field version integer
---@field position lsp.Position
---@field operation PuzzleOperation

---@class PuzzleFormsParams
---@field textDocument lsp.TextDocumentIdentifier
---@field position lsp.Position

---@class PuzzleFormsResult
---@field version integer
---@field range lsp.Range
---@field forms PuzzleForm[]

---@class PuzzleForm
---@field columns integer
---@field cells lsp.Range[]
---@field holes integer[]
---@field symbols string[]
---@field blank string
---@field blankKeys string[]
---@field lowerCase boolean

---@class PuzzlePrintParams
---@field textDocument lsp.TextDocumentIdentifier
---@field wholeProject? boolean
---@field to? string | nil
---@field output? string | nil
---@field perPage? integer | nil
---@field worksheet? boolean
---@field solution? boolean
---@field wordList? boolean
---@field force? boolean

---@class PuzzlePrintResult
---@field html? string
---@field files string[]
---@field warnings string[]

---@class PuzzleReadParams
---@field name string
---@field content string

---@class PuzzleReadResult
---@field text string
---@field language "sudoku" | "wordgrid"

---@class PuzzlePrintObjection
---@field canForce boolean
