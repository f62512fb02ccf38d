<?xml version="1.0" encoding="UTF-8"?>
<!-- Written for the tests: levels that agree, levels that differ, tags and a reading order. -->
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
 <Metadata>
  <Creator/>
  <Created>2020-01-01T00:00:00</Created>
  <LastChange>2020-01-01T00:00:00</LastChange>
 </Metadata>
 <Page imageFilename="ledger.tif" imageWidth="1000" imageHeight="500">
  <ReadingOrder>
   <OrderedGroup id="order">
    <RegionRefIndexed index="2" regionRef="differ"/>
    <RegionRefIndexed index="1" regionRef="agree"/>
   </OrderedGroup>
  </ReadingOrder>
  <TextRegion id="alone">
   <Coords points="0,0 900,0 900,400 0,400"/>
   <TextEquiv><Unicode>only tbe region
has  text</Unicode></TextEquiv>
  </TextRegion>
  <TextRegion id="differ">
   <Coords points="0,0 900,0 900,400 0,400"/>
   <TextLine id="l3">
    <Coords points="0,100 900,100 900,130 0,130"/>
    <Word id="l3w0" custom="readingOrder {index:0;}">
     <Coords points="0,100 120,100 120,130 0,130"/>
     <TextEquiv conf="0.9"><Unicode>Hamd</Unicode></TextEquiv>
    </Word>
    <Word id="l3w1" custom="readingOrder {index:1;}">
     <Coords points="130,100 160,100 160,130 130,130"/>
     <TextEquiv conf="0.8"><Unicode>,</Unicode></TextEquiv>
    </Word>
    <Word id="l3w2" custom="readingOrder {index:2;}">
     <Coords points="170,100 260,100 260,130 170,130"/>
     <TextEquiv conf="0.7"><Unicode>and</Unicode></TextEquiv>
    </Word>
    <Word id="l3w3" custom="readingOrder {index:3;}">
     <Coords points="270,100 390,100 390,130 270,130"/>
     <TextEquiv conf="0.6"><Unicode>foot</Unicode></TextEquiv>
    </Word>
    <TextEquiv><Unicode>Hamd, and foot</Unicode></TextEquiv>
   </TextLine>
   <TextLine id="l4">
    <Coords points="0,150 900,150 900,180 0,180"/>
    <Word id="l4w0" custom="readingOrder {index:0;}">
     <Coords points="0,150 90,150 90,180 0,180"/>
     <TextEquiv conf="0.9"><Unicode>aud</Unicode></TextEquiv>
    </Word>
    <Word id="l4w1" custom="readingOrder {index:1;}">
     <Coords points="100,150 190,150 190,180 100,180"/>
     <TextEquiv conf="0.8"><Unicode>sea</Unicode></TextEquiv>
    </Word>
    <Word id="l4w2" custom="readingOrder {index:2;}">
     <Coords points="200,150 290,150 290,180 200,180"/>
     <TextEquiv conf="0.7"><Unicode>aud</Unicode></TextEquiv>
    </Word>
    <Word id="l4w3" custom="readingOrder {index:3;}">
     <Coords points="300,150 450,150 450,180 300,180"/>
     <TextEquiv conf="0.6"><Unicode>shorc</Unicode></TextEquiv>
    </Word>
    <TextEquiv><Unicode>sea aud shorc</Unicode></TextEquiv>
   </TextLine>
   <TextLine id="l5" custom="readingOrder {index:2;} place {offset:6; length:5;}">
    <Coords points="0,200 900,200 900,230 0,230"/>
    <TextEquiv index="1"><Unicode>frorn Lceds, raw</Unicode></TextEquiv>
    <TextEquiv index="0" conf="0.8"><PlainText>frorn Lceds, today</PlainText><Unicode>frorn Lceds, today</Unicode></TextEquiv>
   </TextLine>
   <TextEquiv><Unicode></Unicode></TextEquiv>
  </TextRegion>
  <TextRegion id="agree">
   <Coords points="0,0 900,0 900,400 0,400"/>
   <TextLine id="l1">
    <Coords points="0,0 900,0 900,30 0,30"/>
    <Word id="l1w0" custom="readingOrder {index:0;}">
     <Coords points="0,0 90,0 90,30 0,30"/>
     <Glyph id="g0"><Coords points="0,0 30,30"/><TextEquiv><Unicode>T</Unicode></TextEquiv></Glyph>
     <Glyph id="g1"><Coords points="30,0 60,30"/><TextEquiv><Unicode>b</Unicode></TextEquiv></Glyph>
     <Glyph id="g2"><Coords points="60,0 90,30"/><TextEquiv><Unicode>e</Unicode></TextEquiv></Glyph>
     <TextEquiv conf="0.9"><Unicode>Tbe</Unicode></TextEquiv>
    </Word>
    <Word id="l1w1" custom="readingOrder {index:1;}">
     <Coords points="100,0 190,0 190,30 100,30"/>
     <TextEquiv conf="0.8"><Unicode>end</Unicode></TextEquiv>
    </Word>
    <Word id="l1w2" custom="readingOrder {index:2;}">
     <Coords points="200,0 350,0 350,30 200,30"/>
     <TextEquiv conf="0.7"><Unicode>ofthe</Unicode></TextEquiv>
    </Word>
    <TextEquiv><Unicode>Tbe end ofthe</Unicode></TextEquiv>
   </TextLine>
   <TextLine id="l2">
    <Coords points="0,50 900,50 900,80 0,80"/>
    <Word id="l2w0" custom="readingOrder {index:0;}">
     <Coords points="0,50 120,50 120,80 0,80"/>
     <TextEquiv conf="0.9"><Unicode>king</Unicode></TextEquiv>
    </Word>
    <Word id="l2w1" custom="readingOrder {index:1;}">
     <Coords points="130,50 220,50 220,80 130,80"/>
     <TextEquiv conf="0.8"><Unicode>dom</Unicode></TextEquiv>
    </Word>
    <Word id="l2w2" custom="readingOrder {index:2;}">
     <Coords points="230,50 350,50 350,80 230,80"/>
     <TextEquiv conf="0.7"><Unicode>came</Unicode></TextEquiv>
    </Word>
    <TextEquiv><Unicode>king dom came</Unicode></TextEquiv>
   </TextLine>
   <TextEquiv><Unicode>Tbe end ofthe
king dom came</Unicode></TextEquiv>
  </TextRegion>
 </Page>
</PcGts>
