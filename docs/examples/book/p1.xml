<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v3# http://www.loc.gov/alto/v3/alto-3-0.xsd">
	<Description>
		<MeasurementUnit>pixel</MeasurementUnit>
		<sourceImageInformation>
			<fileName>p1.png</fileName>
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
		<Page WIDTH="1333" HEIGHT="862" PHYSICAL_IMG_NR="0" ID="page_0">
			<PrintSpace HPOS="0" VPOS="0" WIDTH="1333" HEIGHT="862">
				<ComposedBlock ID="cblock_0" HPOS="80" VPOS="93" WIDTH="1159" HEIGHT="679">
					<TextBlock ID="block_0" HPOS="80" VPOS="93" WIDTH="1159" HEIGHT="679">
						<TextLine ID="line_0" HPOS="87" VPOS="93" WIDTH="1120" HEIGHT="33">
							<String ID="string_0" HPOS="87" VPOS="93" WIDTH="47" HEIGHT="25" WC="0.95" CONTENT="The"/><SP WIDTH="13" VPOS="93" HPOS="134"/>
							<String ID="string_1" HPOS="147" VPOS="93" WIDTH="110" HEIGHT="25" WC="0.96" CONTENT="harbour"/><SP WIDTH="11" VPOS="93" HPOS="257"/>
							<String ID="string_2" HPOS="268" VPOS="101" WIDTH="52" HEIGHT="16" WC="0.92" CONTENT="was"/><SP WIDTH="10" VPOS="101" HPOS="320"/>
							<String ID="string_3" HPOS="330" VPOS="98" WIDTH="68" HEIGHT="28" WC="0.71" CONTENT="quiet"/><SP WIDTH="13" VPOS="98" HPOS="398"/>
							<String ID="string_4" HPOS="411" VPOS="93" WIDTH="51" HEIGHT="25" WC="0.96" CONTENT="that"/><SP WIDTH="12" VPOS="93" HPOS="462"/>
							<String ID="string_5" HPOS="474" VPOS="101" WIDTH="128" HEIGHT="25" WC="0.76" CONTENT="morning,"/><SP WIDTH="12" VPOS="101" HPOS="602"/>
							<String ID="string_6" HPOS="614" VPOS="93" WIDTH="49" HEIGHT="25" WC="0.95" CONTENT="and"/><SP WIDTH="13" VPOS="93" HPOS="663"/>
							<String ID="string_7" HPOS="676" VPOS="93" WIDTH="40" HEIGHT="25" WC="0.95" CONTENT="the"/><SP WIDTH="12" VPOS="93" HPOS="716"/>
							<String ID="string_8" HPOS="728" VPOS="93" WIDTH="74" HEIGHT="25" WC="0.95" CONTENT="boats"/><SP WIDTH="13" VPOS="93" HPOS="802"/>
							<String ID="string_9" HPOS="815" VPOS="93" WIDTH="35" HEIGHT="32" WC="0.95" CONTENT="lay"/><SP WIDTH="14" VPOS="93" HPOS="850"/>
							<String ID="string_10" HPOS="864" VPOS="93" WIDTH="71" HEIGHT="25" WC="0.95" CONTENT="close"/><SP WIDTH="14" VPOS="93" HPOS="935"/>
							<String ID="string_11" HPOS="949" VPOS="93" WIDTH="115" HEIGHT="32" WC="0.94" CONTENT="together"/><SP WIDTH="12" VPOS="93" HPOS="1064"/>
							<String ID="string_12" HPOS="1076" VPOS="93" WIDTH="79" HEIGHT="25" WC="0.94" CONTENT="under"/><SP WIDTH="11" VPOS="93" HPOS="1155"/>
							<String ID="string_13" HPOS="1166" VPOS="93" WIDTH="41" HEIGHT="25" WC="0.94" CONTENT="the"/>
						</TextLine>
						<TextLine ID="line_1" HPOS="82" VPOS="147" WIDTH="1109" HEIGHT="33">
							<String ID="string_14" HPOS="82" VPOS="147" WIDTH="64" HEIGHT="26" WC="0.52" CONTENT="wall,"/><SP WIDTH="15" VPOS="147" HPOS="146"/>
							<String ID="string_15" HPOS="161" VPOS="148" WIDTH="22" HEIGHT="24" WC="0.81" CONTENT="A"/><SP WIDTH="13" VPOS="148" HPOS="183"/>
							<String ID="string_16" HPOS="196" VPOS="147" WIDTH="44" HEIGHT="25" WC="0.81" CONTENT="few"/><SP WIDTH="17" VPOS="147" HPOS="240"/>
							<String ID="string_17" HPOS="257" VPOS="155" WIDTH="58" HEIGHT="17" WC="0.92" CONTENT="men"/><SP WIDTH="12" VPOS="155" HPOS="315"/>
							<String ID="string_18" HPOS="327" VPOS="147" WIDTH="75" HEIGHT="25" WC="0.94" CONTENT="stood"/><SP WIDTH="11" VPOS="147" HPOS="402"/>
							<String ID="string_19" HPOS="413" VPOS="147" WIDTH="78" HEIGHT="24" WC="0.94" CONTENT="about"/><SP WIDTH="12" VPOS="147" HPOS="491"/>
							<String ID="string_20" HPOS="503" VPOS="147" WIDTH="40" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="14" VPOS="147" HPOS="543"/>
							<String ID="string_21" HPOS="557" VPOS="152" WIDTH="75" HEIGHT="28" WC="0.95" CONTENT="steps,"/><SP WIDTH="14" VPOS="152" HPOS="632"/>
							<String ID="string_22" HPOS="646" VPOS="147" WIDTH="97" HEIGHT="32" WC="0.49" CONTENT="talking"/><SP WIDTH="10" VPOS="147" HPOS="743"/>
							<String ID="string_23" HPOS="753" VPOS="147" WIDTH="80" HEIGHT="25" WC="0.64" CONTENT="ofthe"/><SP WIDTH="15" VPOS="147" HPOS="833"/>
							<String ID="string_24" HPOS="848" VPOS="147" WIDTH="110" HEIGHT="25" WC="0.96" CONTENT="weather"/><SP WIDTH="10" VPOS="147" HPOS="958"/>
							<String ID="string_25" HPOS="968" VPOS="147" WIDTH="50" HEIGHT="25" WC="0.94" CONTENT="and"/><SP WIDTH="11" VPOS="147" HPOS="1018"/>
							<String ID="string_26" HPOS="1029" VPOS="148" WIDTH="30" HEIGHT="25" WC="0.94" CONTENT="of"/><SP WIDTH="10" VPOS="148" HPOS="1059"/>
							<String ID="string_27" HPOS="1069" VPOS="147" WIDTH="40" HEIGHT="25" WC="0.95" CONTENT="the"/><SP WIDTH="14" VPOS="147" HPOS="1109"/>
							<String ID="string_28" HPOS="1123" VPOS="155" WIDTH="68" HEIGHT="25" WC="0.93" CONTENT="price"/>
						</TextLine>
						<TextLine ID="line_2" HPOS="80" VPOS="200" WIDTH="1107" HEIGHT="33">
							<String ID="string_29" HPOS="80" VPOS="201" WIDTH="30" HEIGHT="25" WC="0.95" CONTENT="of"/><SP WIDTH="12" VPOS="201" HPOS="110"/>
							<String ID="string_30" HPOS="122" VPOS="201" WIDTH="55" HEIGHT="26" WC="0.91" CONTENT="fish,"/><SP WIDTH="14" VPOS="201" HPOS="177"/>
							<String ID="string_31" HPOS="191" VPOS="201" WIDTH="76" HEIGHT="25" WC="0.72" CONTENT="while"/><SP WIDTH="13" VPOS="201" HPOS="267"/>
							<String ID="string_32" HPOS="280" VPOS="201" WIDTH="39" HEIGHT="25" WC="0.94" CONTENT="the"/><SP WIDTH="14" VPOS="201" HPOS="319"/>
							<String ID="string_33" HPOS="333" VPOS="208" WIDTH="101" HEIGHT="18" WC="0.87" CONTENT="women"/><SP WIDTH="11" VPOS="208" HPOS="434"/>
							<String ID="string_34" HPOS="445" VPOS="201" WIDTH="99" HEIGHT="25" WC="0.89" CONTENT="carried"/><SP WIDTH="13" VPOS="201" HPOS="544"/>
							<String ID="string_35" HPOS="557" VPOS="201" WIDTH="63" HEIGHT="25" WC="0.87" CONTENT="their"/><SP WIDTH="11" VPOS="201" HPOS="620"/>
							<String ID="string_36" HPOS="631" VPOS="200" WIDTH="103" HEIGHT="26" WC="0.95" CONTENT="baskets"/><SP WIDTH="12" VPOS="200" HPOS="734"/>
							<String ID="string_37" HPOS="746" VPOS="208" WIDTH="34" HEIGHT="25" WC="0.90" CONTENT="up"/><SP WIDTH="11" VPOS="208" HPOS="780"/>
							<String ID="string_38" HPOS="791" VPOS="201" WIDTH="41" HEIGHT="25" WC="0.90" CONTENT="the"/><SP WIDTH="13" VPOS="201" HPOS="832"/>
							<String ID="string_39" HPOS="845" VPOS="201" WIDTH="44" HEIGHT="25" WC="0.67" CONTENT="hill"/><SP WIDTH="13" VPOS="201" HPOS="889"/>
							<String ID="string_40" HPOS="902" VPOS="206" WIDTH="25" HEIGHT="19" WC="0.67" CONTENT="to"/><SP WIDTH="12" VPOS="206" HPOS="927"/>
							<String ID="string_41" HPOS="939" VPOS="201" WIDTH="40" HEIGHT="25" WC="0.88" CONTENT="the"/><SP WIDTH="12" VPOS="201" HPOS="979"/>
							<String ID="string_42" HPOS="991" VPOS="201" WIDTH="95" HEIGHT="25" WC="0.58" CONTENT="market"/><SP WIDTH="23" VPOS="201" HPOS="1086"/>
							<String ID="string_43" HPOS="1109" VPOS="200" WIDTH="78" HEIGHT="26" WC="0.43" CONTENT="[Chad"/>
						</TextLine>
						<TextLine ID="line_3" HPOS="81" VPOS="254" WIDTH="1158" HEIGHT="34">
							<String ID="string_44" HPOS="81" VPOS="254" WIDTH="87" HEIGHT="26" WC="0.93" CONTENT="rained"/><SP WIDTH="13" VPOS="254" HPOS="168"/>
							<String ID="string_45" HPOS="181" VPOS="255" WIDTH="24" HEIGHT="25" WC="0.89" CONTENT="in"/><SP WIDTH="13" VPOS="255" HPOS="205"/>
							<String ID="string_46" HPOS="218" VPOS="255" WIDTH="39" HEIGHT="25" WC="0.89" CONTENT="the"/><SP WIDTH="14" VPOS="255" HPOS="257"/>
							<String ID="string_47" HPOS="271" VPOS="255" WIDTH="77" HEIGHT="32" WC="0.76" CONTENT="night."/><SP WIDTH="14" VPOS="255" HPOS="348"/>
							<String ID="string_48" HPOS="362" VPOS="254" WIDTH="42" HEIGHT="25" WC="0.95" CONTENT="but"/><SP WIDTH="13" VPOS="254" HPOS="404"/>
							<String ID="string_49" HPOS="417" VPOS="255" WIDTH="41" HEIGHT="25" WC="0.95" CONTENT="the"/><SP WIDTH="14" VPOS="255" HPOS="458"/>
							<String ID="string_50" HPOS="472" VPOS="255" WIDTH="68" HEIGHT="25" WC="0.95" CONTENT="wind"/><SP WIDTH="12" VPOS="255" HPOS="540"/>
							<String ID="string_51" HPOS="552" VPOS="262" WIDTH="51" HEIGHT="17" WC="0.92" CONTENT="was"/><SP WIDTH="12" VPOS="262" HPOS="603"/>
							<String ID="string_52" HPOS="615" VPOS="262" WIDTH="55" HEIGHT="18" WC="0.92" CONTENT="now"/><SP WIDTH="16" VPOS="262" HPOS="670"/>
							<String ID="string_53" HPOS="686" VPOS="255" WIDTH="25" HEIGHT="25" WC="0.58" CONTENT="im"/><SP WIDTH="12" VPOS="255" HPOS="711"/>
							<String ID="string_54" HPOS="723" VPOS="255" WIDTH="39" HEIGHT="25" WC="0.58" CONTENT="the"/><SP WIDTH="14" VPOS="255" HPOS="762"/>
							<String ID="string_55" HPOS="776" VPOS="260" WIDTH="61" HEIGHT="20" WC="0.91" CONTENT="west"/><SP WIDTH="11" VPOS="260" HPOS="837"/>
							<String ID="string_56" HPOS="848" VPOS="255" WIDTH="50" HEIGHT="25" WC="0.91" CONTENT="and"/><SP WIDTH="13" VPOS="255" HPOS="898"/>
							<String ID="string_57" HPOS="911" VPOS="255" WIDTH="39" HEIGHT="24" WC="0.93" CONTENT="the"/><SP WIDTH="14" VPOS="255" HPOS="950"/>
							<String ID="string_58" HPOS="964" VPOS="254" WIDTH="60" HEIGHT="26" WC="0.74" CONTENT="road"/><SP WIDTH="13" VPOS="254" HPOS="1024"/>
							<String ID="string_59" HPOS="1037" VPOS="263" WIDTH="51" HEIGHT="16" WC="0.86" CONTENT="was"/><SP WIDTH="12" VPOS="263" HPOS="1088"/>
							<String ID="string_60" HPOS="1100" VPOS="255" WIDTH="81" HEIGHT="33" WC="0.56" CONTENT="ncarh"/><SP WIDTH="16" VPOS="255" HPOS="1181"/>
							<String ID="string_61" HPOS="1197" VPOS="254" WIDTH="42" HEIGHT="33" WC="0.88" CONTENT="dry"/>
						</TextLine>
						<TextLine ID="line_4" HPOS="84" VPOS="308" WIDTH="1138" HEIGHT="33">
							<String ID="string_62" HPOS="84" VPOS="310" WIDTH="30" HEIGHT="24" WC="0.0" CONTENT="At"/><SP WIDTH="13" VPOS="310" HPOS="114"/>
							<String ID="string_63" HPOS="127" VPOS="309" WIDTH="40" HEIGHT="25" WC="0.0" CONTENT="the"/><SP WIDTH="12" VPOS="309" HPOS="167"/>
							<String ID="string_64" HPOS="179" VPOS="314" WIDTH="44" HEIGHT="27" WC="0.80" CONTENT="top"/><SP WIDTH="10" VPOS="314" HPOS="223"/>
							<String ID="string_65" HPOS="233" VPOS="309" WIDTH="29" HEIGHT="25" WC="0.80" CONTENT="of"/><SP WIDTH="12" VPOS="309" HPOS="262"/>
							<String ID="string_66" HPOS="274" VPOS="309" WIDTH="40" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="12" VPOS="309" HPOS="314"/>
							<String ID="string_67" HPOS="326" VPOS="314" WIDTH="69" HEIGHT="19" WC="0.94" CONTENT="town"/><SP WIDTH="12" VPOS="314" HPOS="395"/>
							<String ID="string_68" HPOS="407" VPOS="309" WIDTH="67" HEIGHT="25" WC="0.69" CONTENT="there"/><SP WIDTH="14" VPOS="309" HPOS="474"/>
							<String ID="string_69" HPOS="488" VPOS="309" WIDTH="20" HEIGHT="24" WC="0.77" CONTENT="is"/><SP WIDTH="11" VPOS="309" HPOS="508"/>
							<String ID="string_70" HPOS="519" VPOS="317" WIDTH="14" HEIGHT="16" WC="0.72" CONTENT="a"/><SP WIDTH="13" VPOS="317" HPOS="533"/>
							<String ID="string_71" HPOS="546" VPOS="309" WIDTH="74" HEIGHT="25" WC="0.72" CONTENT="small"/><SP WIDTH="11" VPOS="309" HPOS="620"/>
							<String ID="string_72" HPOS="631" VPOS="309" WIDTH="103" HEIGHT="26" WC="0.92" CONTENT="church,"/><SP WIDTH="13" VPOS="309" HPOS="734"/>
							<String ID="string_73" HPOS="747" VPOS="309" WIDTH="61" HEIGHT="24" WC="0.61" CONTENT="with"/><SP WIDTH="11" VPOS="309" HPOS="808"/>
							<String ID="string_74" HPOS="819" VPOS="317" WIDTH="13" HEIGHT="16" WC="0.93" CONTENT="a"/><SP WIDTH="13" VPOS="317" HPOS="832"/>
							<String ID="string_75" HPOS="845" VPOS="316" WIDTH="89" HEIGHT="25" WC="0.93" CONTENT="square"/><SP WIDTH="13" VPOS="316" HPOS="934"/>
							<String ID="string_76" HPOS="947" VPOS="314" WIDTH="78" HEIGHT="20" WC="0.70" CONTENT="tower"/><SP WIDTH="12" VPOS="314" HPOS="1025"/>
							<String ID="string_77" HPOS="1037" VPOS="308" WIDTH="84" HEIGHT="26" WC="0.95" CONTENT="which"/><SP WIDTH="11" VPOS="308" HPOS="1121"/>
							<String ID="string_78" HPOS="1132" VPOS="316" WIDTH="48" HEIGHT="17" WC="0.93" CONTENT="can"/><SP WIDTH="11" VPOS="316" HPOS="1180"/>
							<String ID="string_79" HPOS="1191" VPOS="308" WIDTH="31" HEIGHT="25" WC="0.93" CONTENT="be"/>
						</TextLine>
						<TextLine ID="line_5" HPOS="82" VPOS="362" WIDTH="1110" HEIGHT="33">
							<String ID="string_80" HPOS="82" VPOS="371" WIDTH="61" HEIGHT="17" WC="0.92" CONTENT="seen"/><SP WIDTH="12" VPOS="371" HPOS="143"/>
							<String ID="string_81" HPOS="155" VPOS="364" WIDTH="39" HEIGHT="23" WC="0.71" CONTENT="for"/><SP WIDTH="10" VPOS="364" HPOS="194"/>
							<String ID="string_82" HPOS="204" VPOS="369" WIDTH="72" HEIGHT="26" WC="0.81" CONTENT="many"/><SP WIDTH="16" VPOS="369" HPOS="276"/>
							<String ID="string_83" HPOS="292" VPOS="363" WIDTH="76" HEIGHT="25" WC="0.87" CONTENT="miles"/><SP WIDTH="12" VPOS="363" HPOS="368"/>
							<String ID="string_84" HPOS="380" VPOS="363" WIDTH="66" HEIGHT="24" WC="0.92" CONTENT="from"/><SP WIDTH="12" VPOS="363" HPOS="446"/>
							<String ID="string_85" HPOS="458" VPOS="363" WIDTH="40" HEIGHT="24" WC="0.92" CONTENT="the"/><SP WIDTH="14" VPOS="363" HPOS="498"/>
							<String ID="string_86" HPOS="512" VPOS="371" WIDTH="41" HEIGHT="17" WC="0.52" CONTENT="sea"/><SP WIDTH="27" VPOS="371" HPOS="553"/>
							<String ID="string_87" HPOS="580" VPOS="363" WIDTH="47" HEIGHT="24" WC="0.50" CONTENT="The"/><SP WIDTH="13" VPOS="363" HPOS="627"/>
							<String ID="string_88" HPOS="640" VPOS="363" WIDTH="91" HEIGHT="32" WC="0.79" CONTENT="people"/><SP WIDTH="12" VPOS="363" HPOS="731"/>
							<String ID="string_89" HPOS="743" VPOS="371" WIDTH="42" HEIGHT="17" WC="0.72" CONTENT="are"/><SP WIDTH="12" VPOS="371" HPOS="785"/>
							<String ID="string_90" HPOS="797" VPOS="362" WIDTH="81" HEIGHT="33" WC="0.90" CONTENT="proud"/><SP WIDTH="11" VPOS="362" HPOS="878"/>
							<String ID="string_91" HPOS="889" VPOS="363" WIDTH="30" HEIGHT="25" WC="0.94" CONTENT="of"/><SP WIDTH="11" VPOS="363" HPOS="919"/>
							<String ID="string_92" HPOS="930" VPOS="363" WIDTH="24" HEIGHT="25" WC="0.65" CONTENT="it,"/><SP WIDTH="13" VPOS="363" HPOS="954"/>
							<String ID="string_93" HPOS="967" VPOS="362" WIDTH="49" HEIGHT="25" WC="0.89" CONTENT="and"/><SP WIDTH="13" VPOS="362" HPOS="1016"/>
							<String ID="string_94" HPOS="1029" VPOS="362" WIDTH="52" HEIGHT="25" WC="0.83" CONTENT="will"/><SP WIDTH="12" VPOS="362" HPOS="1081"/>
							<String ID="string_95" HPOS="1093" VPOS="362" WIDTH="43" HEIGHT="26" WC="0.83" CONTENT="tell"/><SP WIDTH="11" VPOS="362" HPOS="1136"/>
							<String ID="string_96" HPOS="1147" VPOS="370" WIDTH="45" HEIGHT="25" WC="0.95" CONTENT="any"/>
						</TextLine>
						<TextLine ID="line_6" HPOS="82" VPOS="416" WIDTH="1094" HEIGHT="33">
							<String ID="string_97" HPOS="82" VPOS="422" WIDTH="113" HEIGHT="27" WC="0.95" CONTENT="stranger"/><SP WIDTH="11" VPOS="422" HPOS="195"/>
							<String ID="string_98" HPOS="206" VPOS="416" WIDTH="59" HEIGHT="25" WC="0.91" CONTENT="who"/><SP WIDTH="11" VPOS="416" HPOS="265"/>
							<String ID="string_99" HPOS="276" VPOS="417" WIDTH="45" HEIGHT="24" WC="0.95" CONTENT="has"/><SP WIDTH="13" VPOS="417" HPOS="321"/>
							<String ID="string_100" HPOS="334" VPOS="417" WIDTH="59" HEIGHT="24" WC="0.64" CONTENT="Gime"/><SP WIDTH="13" VPOS="417" HPOS="393"/>
							<String ID="string_101" HPOS="406" VPOS="421" WIDTH="26" HEIGHT="19" WC="0.87" CONTENT="to"/><SP WIDTH="12" VPOS="421" HPOS="432"/>
							<String ID="string_102" HPOS="444" VPOS="417" WIDTH="74" HEIGHT="25" WC="0.9" CONTENT="bsten"/><SP WIDTH="12" VPOS="417" HPOS="518"/>
							<String ID="string_103" HPOS="530" VPOS="416" WIDTH="50" HEIGHT="25" WC="0.86" CONTENT="that"/><SP WIDTH="14" VPOS="416" HPOS="580"/>
							<String ID="string_104" HPOS="594" VPOS="417" WIDTH="15" HEIGHT="24" WC="0.81" CONTENT="it"/><SP WIDTH="14" VPOS="417" HPOS="609"/>
							<String ID="string_105" HPOS="623" VPOS="424" WIDTH="51" HEIGHT="17" WC="0.88" CONTENT="was"/><SP WIDTH="11" VPOS="424" HPOS="674"/>
							<String ID="string_106" HPOS="685" VPOS="416" WIDTH="63" HEIGHT="25" WC="0.77" CONTENT="built"/><SP WIDTH="12" VPOS="416" HPOS="748"/>
							<String ID="string_107" HPOS="760" VPOS="416" WIDTH="28" HEIGHT="33" WC="0.93" CONTENT="by"/><SP WIDTH="17" VPOS="416" HPOS="788"/>
							<String ID="string_108" HPOS="805" VPOS="417" WIDTH="65" HEIGHT="25" WC="0.62" CONTENT="their"/><SP WIDTH="9" VPOS="417" HPOS="870"/>
							<String ID="string_109" HPOS="879" VPOS="424" WIDTH="59" HEIGHT="17" WC="0.78" CONTENT="own"/><SP WIDTH="13" VPOS="424" HPOS="938"/>
							<String ID="string_110" HPOS="951" VPOS="416" WIDTH="100" HEIGHT="26" WC="0.68" CONTENT="fathers,"/><SP WIDTH="13" VPOS="416" HPOS="1051"/>
							<String ID="string_111" HPOS="1064" VPOS="417" WIDTH="30" HEIGHT="24" WC="0.91" CONTENT="of"/><SP WIDTH="11" VPOS="417" HPOS="1094"/>
							<String ID="string_112" HPOS="1105" VPOS="421" WIDTH="71" HEIGHT="20" WC="0.90" CONTENT="stane"/>
						</TextLine>
						<TextLine ID="line_7" HPOS="82" VPOS="470" WIDTH="1113" HEIGHT="33">
							<String ID="string_113" HPOS="82" VPOS="470" WIDTH="83" HEIGHT="25" WC="0.93" CONTENT="which"/><SP WIDTH="12" VPOS="470" HPOS="165"/>
							<String ID="string_114" HPOS="177" VPOS="471" WIDTH="55" HEIGHT="32" WC="0.96" CONTENT="they"/><SP WIDTH="16" VPOS="471" HPOS="232"/>
							<String ID="string_115" HPOS="248" VPOS="470" WIDTH="108" HEIGHT="33" WC="0.95" CONTENT="brought"/><SP WIDTH="14" VPOS="470" HPOS="356"/>
							<String ID="string_116" HPOS="370" VPOS="471" WIDTH="65" HEIGHT="24" WC="0.95" CONTENT="from"/><SP WIDTH="12" VPOS="471" HPOS="435"/>
							<String ID="string_117" HPOS="447" VPOS="470" WIDTH="41" HEIGHT="25" WC="0.95" CONTENT="the"/><SP WIDTH="12" VPOS="470" HPOS="488"/>
							<String ID="string_118" HPOS="500" VPOS="470" WIDTH="73" HEIGHT="25" WC="0.95" CONTENT="other"/><SP WIDTH="11" VPOS="470" HPOS="573"/>
							<String ID="string_119" HPOS="584" VPOS="470" WIDTH="54" HEIGHT="25" WC="0.95" CONTENT="side"/><SP WIDTH="12" VPOS="470" HPOS="638"/>
							<String ID="string_120" HPOS="650" VPOS="471" WIDTH="26" HEIGHT="25" WC="0.95" CONTENT="of"/><SP WIDTH="14" VPOS="471" HPOS="676"/>
							<String ID="string_121" HPOS="690" VPOS="470" WIDTH="40" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="12" VPOS="470" HPOS="730"/>
							<String ID="string_122" HPOS="742" VPOS="470" WIDTH="45" HEIGHT="33" WC="0.79" CONTENT="bay"/><SP WIDTH="22" VPOS="470" HPOS="787"/>
							<String ID="string_123" HPOS="809" VPOS="470" WIDTH="93" HEIGHT="25" WC="0.45" CONTENT="Beside"/><SP WIDTH="14" VPOS="470" HPOS="902"/>
							<String ID="string_124" HPOS="916" VPOS="470" WIDTH="15" HEIGHT="25" WC="0.84" CONTENT="it"/><SP WIDTH="15" VPOS="470" HPOS="931"/>
							<String ID="string_125" HPOS="946" VPOS="470" WIDTH="86" HEIGHT="25" WC="0.84" CONTENT="stands"/><SP WIDTH="13" VPOS="470" HPOS="1032"/>
							<String ID="string_126" HPOS="1045" VPOS="470" WIDTH="39" HEIGHT="25" WC="0.93" CONTENT="the"/><SP WIDTH="13" VPOS="470" HPOS="1084"/>
							<String ID="string_127" HPOS="1097" VPOS="470" WIDTH="98" HEIGHT="26" WC="0.90" CONTENT="school,"/>
						</TextLine>
						<TextLine ID="line_8" HPOS="81" VPOS="523" WIDTH="1117" HEIGHT="34">
							<String ID="string_128" HPOS="81" VPOS="524" WIDTH="49" HEIGHT="25" WC="0.95" CONTENT="and"/><SP WIDTH="12" VPOS="524" HPOS="130"/>
							<String ID="string_129" HPOS="142" VPOS="524" WIDTH="95" HEIGHT="25" WC="0.77" CONTENT="behind"/><SP WIDTH="13" VPOS="524" HPOS="237"/>
							<String ID="string_130" HPOS="250" VPOS="524" WIDTH="40" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="13" VPOS="524" HPOS="290"/>
							<String ID="string_131" HPOS="303" VPOS="524" WIDTH="90" HEIGHT="25" WC="0.78" CONTENT="school"/><SP WIDTH="13" VPOS="524" HPOS="393"/>
							<String ID="string_132" HPOS="406" VPOS="524" WIDTH="20" HEIGHT="25" WC="0.78" CONTENT="is"/><SP WIDTH="12" VPOS="524" HPOS="426"/>
							<String ID="string_133" HPOS="438" VPOS="524" WIDTH="40" HEIGHT="25" WC="0.94" CONTENT="the"/><SP WIDTH="13" VPOS="524" HPOS="478"/>
							<String ID="string_134" HPOS="491" VPOS="524" WIDTH="80" HEIGHT="25" WC="0.94" CONTENT="house"/><SP WIDTH="11" VPOS="524" HPOS="571"/>
							<String ID="string_135" HPOS="582" VPOS="526" WIDTH="27" HEIGHT="23" WC="0.95" CONTENT="of"/><SP WIDTH="14" VPOS="526" HPOS="609"/>
							<String ID="string_136" HPOS="623" VPOS="524" WIDTH="40" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="12" VPOS="524" HPOS="663"/>
							<String ID="string_137" HPOS="675" VPOS="523" WIDTH="97" HEIGHT="26" WC="0.70" CONTENT="doctor"/><SP WIDTH="13" VPOS="523" HPOS="772"/>
							<String ID="string_138" HPOS="785" VPOS="524" WIDTH="59" HEIGHT="25" WC="0.92" CONTENT="who"/><SP WIDTH="12" VPOS="524" HPOS="844"/>
							<String ID="string_139" HPOS="856" VPOS="524" WIDTH="45" HEIGHT="25" WC="0.70" CONTENT="his"/><SP WIDTH="12" VPOS="524" HPOS="901"/>
							<String ID="string_140" HPOS="913" VPOS="524" WIDTH="67" HEIGHT="25" WC="0.85" CONTENT="lived"/><SP WIDTH="12" VPOS="524" HPOS="980"/>
							<String ID="string_141" HPOS="992" VPOS="524" WIDTH="69" HEIGHT="25" WC="0.95" CONTENT="there"/><SP WIDTH="14" VPOS="524" HPOS="1061"/>
							<String ID="string_142" HPOS="1075" VPOS="525" WIDTH="36" HEIGHT="24" WC="0.91" CONTENT="for"/><SP WIDTH="12" VPOS="525" HPOS="1111"/>
							<String ID="string_143" HPOS="1123" VPOS="524" WIDTH="75" HEIGHT="33" WC="0.72" CONTENT="thirty"/>
						</TextLine>
						<TextLine ID="line_9" HPOS="82" VPOS="578" WIDTH="1129" HEIGHT="33">
							<String ID="string_144" HPOS="82" VPOS="586" WIDTH="72" HEIGHT="24" WC="0.90" CONTENT="year"/><SP WIDTH="11" VPOS="586" HPOS="154"/>
							<String ID="string_145" HPOS="165" VPOS="578" WIDTH="49" HEIGHT="25" WC="0.94" CONTENT="and"/><SP WIDTH="13" VPOS="578" HPOS="214"/>
							<String ID="string_146" HPOS="227" VPOS="578" WIDTH="88" HEIGHT="25" WC="0.71" CONTENT="knows"/><SP WIDTH="11" VPOS="578" HPOS="315"/>
							<String ID="string_147" HPOS="326" VPOS="585" WIDTH="74" HEIGHT="26" WC="0.90" CONTENT="every"/><SP WIDTH="17" VPOS="585" HPOS="400"/>
							<String ID="string_148" HPOS="417" VPOS="578" WIDTH="83" HEIGHT="33" WC="0.0" CONTENT="famiby"/><SP WIDTH="18" VPOS="578" HPOS="500"/>
							<String ID="string_149" HPOS="518" VPOS="578" WIDTH="24" HEIGHT="25" WC="0.61" CONTENT="in"/><SP WIDTH="12" VPOS="578" HPOS="542"/>
							<String ID="string_150" HPOS="554" VPOS="578" WIDTH="39" HEIGHT="25" WC="0.61" CONTENT="the"/><SP WIDTH="14" VPOS="578" HPOS="593"/>
							<String ID="string_151" HPOS="607" VPOS="578" WIDTH="80" HEIGHT="33" WC="0.83" CONTENT="place."/><SP WIDTH="15" VPOS="578" HPOS="687"/>
							<String ID="string_152" HPOS="702" VPOS="578" WIDTH="37" HEIGHT="25" WC="0.93" CONTENT="He"/><SP WIDTH="13" VPOS="578" HPOS="739"/>
							<String ID="string_153" HPOS="752" VPOS="586" WIDTH="51" HEIGHT="16" WC="0.94" CONTENT="was"/><SP WIDTH="13" VPOS="586" HPOS="803"/>
							<String ID="string_154" HPOS="816" VPOS="578" WIDTH="39" HEIGHT="25" WC="0.94" CONTENT="the"/><SP WIDTH="14" VPOS="578" HPOS="855"/>
							<String ID="string_155" HPOS="869" VPOS="580" WIDTH="52" HEIGHT="23" WC="0.44" CONTENT="tint"/><SP WIDTH="13" VPOS="580" HPOS="921"/>
							<String ID="string_156" HPOS="934" VPOS="586" WIDTH="93" HEIGHT="25" WC="0.91" CONTENT="person"/><SP WIDTH="12" VPOS="586" HPOS="1027"/>
							<String ID="string_157" HPOS="1039" VPOS="578" WIDTH="49" HEIGHT="25" WC="0.92" CONTENT="that"/><SP WIDTH="14" VPOS="578" HPOS="1088"/>
							<String ID="string_158" HPOS="1102" VPOS="586" WIDTH="37" HEIGHT="17" WC="0.94" CONTENT="we"/><SP WIDTH="13" VPOS="586" HPOS="1139"/>
							<String ID="string_159" HPOS="1152" VPOS="583" WIDTH="59" HEIGHT="20" WC="0.66" CONTENT="niet."/>
						</TextLine>
						<TextLine ID="line_10" HPOS="81" VPOS="631" WIDTH="1142" HEIGHT="34">
							<String ID="string_160" HPOS="81" VPOS="631" WIDTH="49" HEIGHT="26" WC="0.95" CONTENT="and"/><SP WIDTH="13" VPOS="631" HPOS="130"/>
							<String ID="string_161" HPOS="143" VPOS="632" WIDTH="30" HEIGHT="25" WC="0.80" CONTENT="he"/><SP WIDTH="13" VPOS="632" HPOS="173"/>
							<String ID="string_162" HPOS="186" VPOS="639" WIDTH="51" HEIGHT="17" WC="0.95" CONTENT="was"/><SP WIDTH="12" VPOS="639" HPOS="237"/>
							<String ID="string_163" HPOS="249" VPOS="631" WIDTH="69" HEIGHT="34" WC="0.92" CONTENT="good"/><SP WIDTH="11" VPOS="631" HPOS="318"/>
							<String ID="string_164" HPOS="329" VPOS="632" WIDTH="105" HEIGHT="33" WC="0.87" CONTENT="cnough"/><SP WIDTH="12" VPOS="632" HPOS="434"/>
							<String ID="string_165" HPOS="446" VPOS="637" WIDTH="25" HEIGHT="19" WC="0.93" CONTENT="to"/><SP WIDTH="12" VPOS="637" HPOS="471"/>
							<String ID="string_166" HPOS="483" VPOS="632" WIDTH="67" HEIGHT="24" WC="0.94" CONTENT="show"/><SP WIDTH="16" VPOS="632" HPOS="550"/>
							<String ID="string_167" HPOS="566" VPOS="639" WIDTH="30" HEIGHT="18" WC="0.94" CONTENT="us"/><SP WIDTH="11" VPOS="639" HPOS="596"/>
							<String ID="string_168" HPOS="607" VPOS="632" WIDTH="40" HEIGHT="25" WC="0.94" CONTENT="the"/><SP WIDTH="14" VPOS="632" HPOS="647"/>
							<String ID="string_169" HPOS="661" VPOS="639" WIDTH="49" HEIGHT="26" WC="0.93" CONTENT="way"/><SP WIDTH="17" VPOS="639" HPOS="710"/>
							<String ID="string_170" HPOS="727" VPOS="637" WIDTH="25" HEIGHT="19" WC="0.93" CONTENT="to"/><SP WIDTH="12" VPOS="637" HPOS="752"/>
							<String ID="string_171" HPOS="764" VPOS="632" WIDTH="41" HEIGHT="25" WC="0.93" CONTENT="the"/><SP WIDTH="13" VPOS="632" HPOS="805"/>
							<String ID="string_172" HPOS="818" VPOS="633" WIDTH="50" HEIGHT="25" WC="0.71" CONTENT="inn,"/><SP WIDTH="14" VPOS="633" HPOS="868"/>
							<String ID="string_173" HPOS="882" VPOS="632" WIDTH="83" HEIGHT="25" WC="0.90" CONTENT="where"/><SP WIDTH="13" VPOS="632" HPOS="965"/>
							<String ID="string_174" HPOS="978" VPOS="639" WIDTH="37" HEIGHT="17" WC="0.93" CONTENT="we"/><SP WIDTH="14" VPOS="639" HPOS="1015"/>
							<String ID="string_175" HPOS="1029" VPOS="632" WIDTH="79" HEIGHT="25" WC="0.87" CONTENT="found"/><SP WIDTH="11" VPOS="632" HPOS="1108"/>
							<String ID="string_176" HPOS="1119" VPOS="641" WIDTH="14" HEIGHT="16" WC="0.87" CONTENT="a"/><SP WIDTH="13" VPOS="641" HPOS="1133"/>
							<String ID="string_177" HPOS="1146" VPOS="635" WIDTH="52" HEIGHT="23" WC="0.31" CONTENT="fire."/><SP WIDTH="12" VPOS="635" HPOS="1198"/>
							<String ID="string_178" HPOS="1210" VPOS="641" WIDTH="13" HEIGHT="15" WC="0.31" CONTENT="a"/>
						</TextLine>
						<TextLine ID="line_11" HPOS="81" VPOS="685" WIDTH="1140" HEIGHT="33">
							<String ID="string_179" HPOS="81" VPOS="686" WIDTH="74" HEIGHT="25" WC="0.84" CONTENT="clean"/><SP WIDTH="12" VPOS="686" HPOS="155"/>
							<String ID="string_180" HPOS="167" VPOS="693" WIDTH="73" HEIGHT="18" WC="0.74" CONTENT="room"/><SP WIDTH="11" VPOS="693" HPOS="240"/>
							<String ID="string_181" HPOS="251" VPOS="686" WIDTH="49" HEIGHT="24" WC="0.92" CONTENT="and"/><SP WIDTH="12" VPOS="686" HPOS="300"/>
							<String ID="string_182" HPOS="312" VPOS="695" WIDTH="12" HEIGHT="15" WC="0.64" CONTENT="a"/><SP WIDTH="14" VPOS="695" HPOS="324"/>
							<String ID="string_183" HPOS="338" VPOS="693" WIDTH="56" HEIGHT="25" WC="0.64" CONTENT="very"/><SP WIDTH="16" VPOS="693" HPOS="394"/>
							<String ID="string_184" HPOS="410" VPOS="686" WIDTH="69" HEIGHT="32" WC="0.93" CONTENT="good"/><SP WIDTH="11" VPOS="686" HPOS="479"/>
							<String ID="string_185" HPOS="490" VPOS="685" WIDTH="91" HEIGHT="26" WC="0.81" CONTENT="dinner"/><SP WIDTH="19" VPOS="685" HPOS="581"/>
							<String ID="string_186" HPOS="600" VPOS="686" WIDTH="77" HEIGHT="25" WC="0.78" CONTENT="Inthe"/><SP WIDTH="12" VPOS="686" HPOS="677"/>
							<String ID="string_187" HPOS="689" VPOS="686" WIDTH="110" HEIGHT="32" WC="0.93" CONTENT="evening"/><SP WIDTH="14" VPOS="686" HPOS="799"/>
							<String ID="string_188" HPOS="813" VPOS="694" WIDTH="37" HEIGHT="17" WC="0.95" CONTENT="we"/><SP WIDTH="13" VPOS="694" HPOS="850"/>
							<String ID="string_189" HPOS="863" VPOS="686" WIDTH="98" HEIGHT="25" WC="0.95" CONTENT="walked"/><SP WIDTH="11" VPOS="686" HPOS="961"/>
							<String ID="string_190" HPOS="972" VPOS="691" WIDTH="43" HEIGHT="19" WC="0.91" CONTENT="out"/><SP WIDTH="12" VPOS="691" HPOS="1015"/>
							<String ID="string_191" HPOS="1027" VPOS="694" WIDTH="83" HEIGHT="24" WC="0.68" CONTENT="again."/><SP WIDTH="13" VPOS="694" HPOS="1110"/>
							<String ID="string_192" HPOS="1123" VPOS="685" WIDTH="49" HEIGHT="26" WC="0.92" CONTENT="and"/><SP WIDTH="14" VPOS="685" HPOS="1172"/>
							<String ID="string_193" HPOS="1186" VPOS="690" WIDTH="35" HEIGHT="20" WC="0.92" CONTENT="sat"/>
						</TextLine>
						<TextLine ID="line_12" HPOS="82" VPOS="739" WIDTH="1089" HEIGHT="33">
							<String ID="string_194" HPOS="82" VPOS="740" WIDTH="38" HEIGHT="25" WC="0.82" CONTENT="for"/><SP WIDTH="11" VPOS="740" HPOS="120"/>
							<String ID="string_195" HPOS="131" VPOS="748" WIDTH="32" HEIGHT="16" WC="0.83" CONTENT="an"/><SP WIDTH="11" VPOS="748" HPOS="163"/>
							<String ID="string_196" HPOS="174" VPOS="740" WIDTH="65" HEIGHT="25" WC="0.34" CONTENT="hour"/><SP WIDTH="9" VPOS="740" HPOS="239"/>
							<String ID="string_197" HPOS="248" VPOS="748" WIDTH="34" HEIGHT="17" WC="0.34" CONTENT="on"/><SP WIDTH="13" VPOS="748" HPOS="282"/>
							<String ID="string_198" HPOS="295" VPOS="740" WIDTH="39" HEIGHT="25" WC="0.90" CONTENT="the"/><SP WIDTH="13" VPOS="740" HPOS="334"/>
							<String ID="string_199" HPOS="347" VPOS="748" WIDTH="71" HEIGHT="24" WC="0.50" CONTENT="grass"/><SP WIDTH="11" VPOS="748" HPOS="418"/>
							<String ID="string_200" HPOS="429" VPOS="739" WIDTH="83" HEIGHT="26" WC="0.95" CONTENT="above"/><SP WIDTH="12" VPOS="739" HPOS="512"/>
							<String ID="string_201" HPOS="524" VPOS="740" WIDTH="40" HEIGHT="24" WC="0.95" CONTENT="the"/><SP WIDTH="14" VPOS="740" HPOS="564"/>
							<String ID="string_202" HPOS="578" VPOS="744" WIDTH="81" HEIGHT="21" WC="0.91" CONTENT="water,"/><SP WIDTH="14" VPOS="744" HPOS="659"/>
							<String ID="string_203" HPOS="673" VPOS="739" WIDTH="62" HEIGHT="26" WC="0.59" CONTENT="until"/><SP WIDTH="13" VPOS="739" HPOS="735"/>
							<String ID="string_204" HPOS="748" VPOS="740" WIDTH="16" HEIGHT="24" WC="0.59" CONTENT="it"/><SP WIDTH="13" VPOS="740" HPOS="764"/>
							<String ID="string_205" HPOS="777" VPOS="747" WIDTH="52" HEIGHT="17" WC="0.80" CONTENT="was"/><SP WIDTH="12" VPOS="747" HPOS="829"/>
							<String ID="string_206" HPOS="841" VPOS="744" WIDTH="43" HEIGHT="20" WC="0.89" CONTENT="too"/><SP WIDTH="11" VPOS="744" HPOS="884"/>
							<String ID="string_207" HPOS="895" VPOS="739" WIDTH="60" HEIGHT="26" WC="0.89" CONTENT="dark"/><SP WIDTH="13" VPOS="739" HPOS="955"/>
							<String ID="string_208" HPOS="968" VPOS="745" WIDTH="26" HEIGHT="19" WC="0.90" CONTENT="to"/><SP WIDTH="12" VPOS="745" HPOS="994"/>
							<String ID="string_209" HPOS="1006" VPOS="748" WIDTH="41" HEIGHT="17" WC="0.90" CONTENT="see"/><SP WIDTH="13" VPOS="748" HPOS="1047"/>
							<String ID="string_210" HPOS="1060" VPOS="740" WIDTH="40" HEIGHT="24" WC="0.95" CONTENT="the"/><SP WIDTH="14" VPOS="740" HPOS="1100"/>
							<String ID="string_211" HPOS="1114" VPOS="740" WIDTH="57" HEIGHT="24" WC="0.60" CONTENT="hand"/>
						</TextLine>
					</TextBlock>
				</ComposedBlock>
			</PrintSpace>
		</Page>
	</Layout>
</alto>
