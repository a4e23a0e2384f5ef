-- Starts `nimprove lsp` for theorem files. Copy this file to ~/.config/nvim/plugin/nimprove.lua.
local settings = { name = "nimprove", cmd = { "nimprove", "lsp" } }
---@type integer|nil
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.thm",
  callback = function()
    vim.bo.filetype = "nimprove"
    vim.bo.commentstring = "# %s"
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.keymap.set("n", "K", vim.lsp.buf.hover, { buffer = true })
    vim.keymap.set("n", "gd", vim.lsp.buf.definition, { buffer = true })
    if vim.lsp.start then
      vim.lsp.start(settings)
    else -- Debian 12 has Neovim 0.7.
      client = client or vim.lsp.start_client(settings)
      vim.lsp.buf_attach_client(0, client)
    end
  end,
})
