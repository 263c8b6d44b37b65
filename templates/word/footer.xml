<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:ftr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
{%- if !sources.is_empty() %}
<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:r><w:t>Draws on {{ sources.join("; ") }}.</w:t></w:r></w:p>
{%- endif %}
<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>
</w:ftr>
