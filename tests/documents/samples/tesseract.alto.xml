<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v3# http://www.loc.gov/alto/v3/alto-3-0.xsd">
	<Description>
		<MeasurementUnit>pixel</MeasurementUnit>
		<sourceImageInformation>
			<fileName>harbour.png</fileName>
		</sourceImageInformation>
		<OCRProcessing ID="OCR_0">
			<ocrProcessingStep>
				<processingSoftware>
					<softwareName>tesseract 5.3.0</softwareName>
				</processingSoftware>
			</ocrProcessingStep>
		</OCRProcessing>
	</Description>
	<Layout>
		<Page WIDTH="620" HEIGHT="170" PHYSICAL_IMG_NR="0" ID="page_0">
			<PrintSpace HPOS="0" VPOS="0" WIDTH="620" HEIGHT="170">
				<ComposedBlock ID="cblock_0" HPOS="20" VPOS="25" WIDTH="376" HEIGHT="115">
					<TextBlock ID="block_0" HPOS="20" VPOS="25" WIDTH="376" HEIGHT="115">
						<TextLine ID="line_0" HPOS="20" VPOS="25" WIDTH="368" HEIGHT="27">
							<String ID="string_0" HPOS="16" VPOS="21" WIDTH="54" HEIGHT="36" WC="0.84" CONTENT="“The"/><SP WIDTH="12" VPOS="21" HPOS="70"/>
							<String ID="string_1" HPOS="82" VPOS="21" WIDTH="87" HEIGHT="36" WC="0.96" CONTENT="harbour"/><SP WIDTH="12" VPOS="21" HPOS="169"/>
							<String ID="string_2" HPOS="181" VPOS="21" WIDTH="69" HEIGHT="36" WC="0.96" CONTENT="master"/><SP WIDTH="12" VPOS="21" HPOS="250"/>
							<String ID="string_3" HPOS="262" VPOS="21" WIDTH="42" HEIGHT="36" WC="0.92" CONTENT="kept"/><SP WIDTH="9" VPOS="21" HPOS="304"/>
							<String ID="string_4" HPOS="313" VPOS="31" WIDTH="12" HEIGHT="15" WC="0.92" CONTENT="a"/><SP WIDTH="9" VPOS="31" HPOS="325"/>
							<String ID="string_5" HPOS="334" VPOS="21" WIDTH="57" HEIGHT="36" WC="0.90" CONTENT="care-"/>
						</TextLine>
						<TextLine ID="line_1" HPOS="21" VPOS="69" WIDTH="352" HEIGHT="27">
							<String ID="string_6" HPOS="17" VPOS="65" WIDTH="33" HEIGHT="35" WC="0.96" CONTENT="ful"/><SP WIDTH="7" VPOS="65" HPOS="50"/>
							<String ID="string_7" HPOS="57" VPOS="65" WIDTH="36" HEIGHT="35" WC="0.96" CONTENT="list"/><SP WIDTH="8" VPOS="65" HPOS="93"/>
							<String ID="string_8" HPOS="101" VPOS="65" WIDTH="21" HEIGHT="35" WC="0.96" CONTENT="of"/><SP WIDTH="8" VPOS="65" HPOS="122"/>
							<String ID="string_9" HPOS="130" VPOS="65" WIDTH="57" HEIGHT="35" WC="0.92" CONTENT="ships"/><SP WIDTH="10" VPOS="65" HPOS="187"/>
							<String ID="string_10" HPOS="197" VPOS="70" WIDTH="13" HEIGHT="20" WC="0.92" CONTENT="&amp;"/><SP WIDTH="11" VPOS="70" HPOS="210"/>
							<String ID="string_11" HPOS="221" VPOS="65" WIDTH="53" HEIGHT="35" WC="0.96" CONTENT="their"/><SP WIDTH="11" VPOS="65" HPOS="274"/>
							<String ID="string_12" HPOS="285" VPOS="65" WIDTH="91" HEIGHT="35" WC="0.96" CONTENT="cargoes,"/>
						</TextLine>
						<TextLine ID="line_2" HPOS="20" VPOS="113" WIDTH="376" HEIGHT="27">
							<String ID="string_13" HPOS="16" VPOS="109" WIDTH="38" HEIGHT="35" WC="0.95" CONTENT="and"/><SP WIDTH="11" VPOS="109" HPOS="54"/>
							<String ID="string_14" HPOS="65" VPOS="109" WIDTH="45" HEIGHT="35" WC="0.96" CONTENT="read"/><SP WIDTH="10" VPOS="109" HPOS="110"/>
							<String ID="string_15" HPOS="120" VPOS="109" WIDTH="17" HEIGHT="35" WC="0.94" CONTENT="it"/><SP WIDTH="10" VPOS="109" HPOS="137"/>
							<String ID="string_16" HPOS="147" VPOS="109" WIDTH="56" HEIGHT="35" WC="0.95" CONTENT="aloud"/><SP WIDTH="14" VPOS="109" HPOS="203"/>
							<String ID="string_17" HPOS="217" VPOS="109" WIDTH="62" HEIGHT="35" WC="0.96" CONTENT="every"/><SP WIDTH="5" VPOS="109" HPOS="279"/>
							<String ID="string_18" HPOS="284" VPOS="113" WIDTH="112" HEIGHT="27" WC="0.94" CONTENT="morning.”"/>
						</TextLine>
					</TextBlock>
				</ComposedBlock>
			</PrintSpace>
		</Page>
	</Layout>
</alto>
