local client
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.vfs",
  callback = function(event)
    client = client or vim.lsp.start_client({ name = "vfsheet", cmd = { "vfsheet", "lsp" } })
    vim.bo.filetype, vim.bo.omnifunc = "vfs", "v:lua.vim.lsp.omnifunc"
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
