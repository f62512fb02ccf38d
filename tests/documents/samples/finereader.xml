<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml" version="1.0" producer="FineReader">
<page width="1000" height="600" resolution="300">
<block blockType="Text"><text>
<par>
<line baseline="128" l="100" t="100" r="520" b="130"><formatting lang="EnglishUnitedKingdom">
<charParams l="100" t="100" r="118" b="130" wordFirst="1" wordLeftMost="1" charConfidence="90">t</charParams>
<charParams l="120" t="100" r="138" b="130" suspicious="1" charConfidence="30">b<charRecVariants><charRecVariant charConfidence="20">h</charRecVariant></charRecVariants></charParams>
<charParams l="140" t="100" r="158" b="130" charConfidence="90">e</charParams>
<charParams l="160" t="100" r="178" b="130"> </charParams></formatting><formatting lang="EnglishUnitedKingdom" italic="1">
<wordRecVariants><wordRecVariant><variantText>Ring<charParams l="1" t="1" r="2" b="2">R</charParams></variantText></wordRecVariant></wordRecVariants>
<charParams l="180" t="100" r="198" b="130" wordFirst="1" wordLeftMost="1" charConfidence="90">K</charParams>
<charParams l="200" t="100" r="218" b="130" charConfidence="90">i</charParams>
<charParams l="220" t="100" r="238" b="130" charConfidence="90">n</charParams>
<charParams l="240" t="100" r="258" b="130" charConfidence="90">g</charParams></formatting><formatting lang="EnglishUnitedKingdom">
<charParams l="260" t="100" r="278" b="130"> </charParams>
<charParams l="280" t="100" r="298" b="130" wordFirst="1" wordLeftMost="1" charConfidence="90">o</charParams>
<charParams l="300" t="100" r="318" b="130" charConfidence="90">f</charParams>
<charParams l="320" t="100" r="338" b="130" charConfidence="90">t</charParams>
<charParams l="340" t="100" r="358" b="130" charConfidence="90">h</charParams>
<charParams l="360" t="100" r="378" b="130" charConfidence="90">e</charParams>
<charParams l="380" t="100" r="398" b="130"> </charParams>
<charParams l="400" t="100" r="418" b="130" wordFirst="1" wordLeftMost="1" charConfidence="90">e</charParams>
<charParams l="420" t="100" r="438" b="130" charConfidence="90">x</charParams>
<charParams l="440" t="100" r="458" b="130" charConfidence="90">a</charParams>
<charParams l="460" t="100" r="478" b="130" charConfidence="90">m</charParams>
<charParams l="480" t="100" r="498" b="130" charConfidence="90">i</charParams>
<charParams l="500" t="100" r="518" b="130" charConfidence="90">¬</charParams></formatting></line>
<line baseline="168" l="100" t="140" r="480" b="170"><formatting lang="EnglishUnitedKingdom">
<charParams l="100" t="140" r="118" b="170" wordFirst="1" wordLeftMost="1" charConfidence="90">n</charParams>
<charParams l="120" t="140" r="138" b="170" charConfidence="90">a</charParams>
<charParams l="140" t="140" r="158" b="170" charConfidence="90">t</charParams>
<charParams l="160" t="140" r="178" b="170" charConfidence="90">l</charParams>
<charParams l="180" t="140" r="198" b="170" charConfidence="90">o</charParams>
<charParams l="200" t="140" r="218" b="170" charConfidence="90">n</charParams>
<charParams l="220" t="140" r="238" b="170"> </charParams>
<charParams l="240" t="140" r="258" b="170" wordFirst="1" wordLeftMost="1" charConfidence="90">f</charParams>
<charParams l="260" t="140" r="278" b="170" charConfidence="90">r</charParams>
<charParams l="280" t="140" r="298" b="170" charConfidence="90">o</charParams>
<charParams l="300" t="140" r="318" b="170" charConfidence="90">r</charParams>
<charParams l="320" t="140" r="338" b="170" charConfidence="90">n</charParams>
<charParams l="340" t="140" r="358" b="170"> </charParams>
<charParams l="360" t="140" r="378" b="170" wordFirst="1" wordLeftMost="1" charConfidence="90">L</charParams>
<charParams l="380" t="140" r="398" b="170" charConfidence="90">e</charParams>
<charParams l="400" t="140" r="418" b="170"> </charParams>
<charParams l="420" t="140" r="438" b="170" wordFirst="1" wordLeftMost="1" charConfidence="90">e</charParams>
<charParams l="440" t="140" r="458" b="170" charConfidence="90">d</charParams>
<charParams l="460" t="140" r="478" b="170" charConfidence="90">s</charParams></formatting></line></par>
<par>
<line baseline="228" l="100" t="200" r="200" b="230"><formatting lang="EnglishUnitedKingdom">
<charParams l="100" t="200" r="118" b="230" wordStart="true" charConfidence="90">A</charParams>
<charParams l="120" t="200" r="138" b="230" wordStart="false"> </charParams>
<charParams l="140" t="200" r="158" b="230" wordStart="true" charConfidence="90">&amp;</charParams>
<charParams l="160" t="200" r="178" b="230" wordStart="false"> </charParams>
<charParams l="180" t="200" r="198" b="230" wordStart="true" charConfidence="90">C</charParams></formatting></line></par>
</text></block>
</page>
<page width="1000" height="600" resolution="300">
<block blockType="Table"><row><cell width="800" height="90"><text><par>
<line baseline="128" l="100" t="100" r="400" b="130"><formatting lang="EnglishUnitedKingdom">witb no </formatting><formatting lang="EnglishUnitedKingdom" bold="1">characters</formatting></line></par></text></cell></row></block>
</page>
</document>
