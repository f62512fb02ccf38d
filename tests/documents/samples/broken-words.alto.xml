<?xml version='1.0' encoding='UTF-8'?>
<!-- Written for the tests: broken words, glyphs, shapes, alternatives and a reading order. -->
<a:alto xmlns:a="http://www.loc.gov/standards/alto/ns-v4#">
 <a:Description>
  <a:MeasurementUnit>mm10</a:MeasurementUnit>
  <a:sourceImageInformation><a:fileName>ledger.tif</a:fileName></a:sourceImageInformation>
 </a:Description>
 <a:ReadingOrder>
  <a:OrderedGroup ID="order">
   <a:ElementRef ID="o1" REF="title"/>
   <a:ElementRef ID="o2" REF="body"/>
   <a:ElementRef ID="o3" REF="s13"/>
  </a:OrderedGroup>
 </a:ReadingOrder>
 <a:Layout>
  <a:Page ID="p1" PHYSICAL_IMG_NR="1" WIDTH="1000" HEIGHT="500">
   <a:PrintSpace>
    <a:TextBlock ID="body">
     <a:TextLine ID="l1" HPOS="0" VPOS="100" WIDTH="900" HEIGHT="30">
      <a:String ID="s1" CONTENT='Tbe' HPOS="0.0" VPOS="100.0" WIDTH="90.0" HEIGHT="30.0" WC="0.40" CC="090">
       <a:Shape><a:Polygon POINTS="0,100 90,100 90,130"/></a:Shape>
       <a:ALTERNATIVE>Tie</a:ALTERNATIVE>
       <a:Glyph ID="g1" CONTENT="T"/>
       <a:Glyph ID="g2" CONTENT="b"><a:Variant CONTENT="h"/></a:Glyph>
       <a:Glyph ID="g3" CONTENT="e"/>
      </a:String>
      <a:SP/>
      <a:String ID="s2" CONTENT="clerk&#39;s" HPOS="100" VPOS="100" WIDTH="210" HEIGHT="30"/>
      <a:SP/>
      <a:String ID="s3" CONTENT="exami" HPOS="320" VPOS="100" WIDTH="150" HEIGHT="30" SUBS_TYPE="HypPart1" SUBS_CONTENT="examinatlon"/>
      <a:HYP CONTENT="-"/>
     </a:TextLine>
     <a:TextLine ID="l2" HPOS="0" VPOS="150" WIDTH="900" HEIGHT="30">
      <a:String ID="s4" CONTENT="|" HPOS="0" VPOS="150" WIDTH="5" HEIGHT="30"/>
      <a:SP/>
      <a:String ID="s5" CONTENT="natlon" HPOS="10" VPOS="150" WIDTH="180" HEIGHT="30" SUBS_TYPE="HypPart2" SUBS_CONTENT="examinatlon"/>
      <a:SP/>
      <a:String ID="s6" CONTENT="ofthe" HPOS="200" VPOS="150" WIDTH="150" HEIGHT="30" WC="0.7"/>
      <a:SP/>
      <a:String ID="s7" CONTENT="king" HPOS="360" VPOS="152" WIDTH="120" HEIGHT="28" WC="0.9"/>
      <a:SP/>
      <a:String ID="s8" CONTENT="dom" HPOS="490" VPOS="150" WIDTH="90" HEIGHT="25" WC="0.5"/>
     </a:TextLine>
     <a:TextLine ID="l3" HPOS="0" VPOS="200" WIDTH="900" HEIGHT="30">
      <a:String ID="s9" CONTENT="" HPOS="0" VPOS="200" WIDTH="5" HEIGHT="30"/>
      <a:String ID="s10" CONTENT="viz." HPOS="10" VPOS="200" WIDTH="90" HEIGHT="30" SUBS_TYPE="Abbreviation" SUBS_CONTENT="videlicet"/>
      <a:String ID="s11" CONTENT="a  whole phrase" HPOS="110" VPOS="200" WIDTH="400" HEIGHT="30"/>
     </a:TextLine>
     <a:TextLine ID="l4" HPOS="0" VPOS="250" WIDTH="900" HEIGHT="30">
      <a:String ID="s12" CONTENT="sig" HPOS="0" VPOS="250" WIDTH="90" HEIGHT="30"/>
      <a:SP/>
      <a:String ID="s13" CONTENT="ned" HPOS="100" VPOS="250" WIDTH="90" HEIGHT="30"/>
     </a:TextLine>
    </a:TextBlock>
    <a:TextBlock ID="title">
     <a:TextLine ID="l0" HPOS="0" VPOS="0" WIDTH="900" HEIGHT="30">
      <a:String ID="s0" CONTENT="שלוםעולם" HPOS="100" VPOS="0" WIDTH="160" HEIGHT="30"/>
     </a:TextLine>
    </a:TextBlock>
   </a:PrintSpace>
  </a:Page>
 </a:Layout>
</a:alto>
