<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v3# http://www.loc.gov/alto/v3/alto-3-0.xsd">
	<Description>
		<MeasurementUnit>pixel</MeasurementUnit>
		<sourceImageInformation>
			<fileName>p2.png</fileName>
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
		<Page WIDTH="1382" HEIGHT="862" PHYSICAL_IMG_NR="0" ID="page_0">
			<PrintSpace HPOS="0" VPOS="0" WIDTH="1382" HEIGHT="862">
				<ComposedBlock ID="cblock_0" HPOS="81" VPOS="93" WIDTH="1218" HEIGHT="679">
					<TextBlock ID="block_0" HPOS="87" VPOS="93" WIDTH="1136" HEIGHT="33">
						<TextLine ID="line_0" HPOS="87" VPOS="93" WIDTH="1136" HEIGHT="33">
							<String ID="string_0" HPOS="87" VPOS="93" WIDTH="47" HEIGHT="25" WC="0.19" CONTENT="The"/><SP WIDTH="13" VPOS="93" HPOS="134"/>
							<String ID="string_1" HPOS="147" VPOS="98" WIDTH="57" HEIGHT="20" WC="0.92" CONTENT="next"/><SP WIDTH="11" VPOS="98" HPOS="204"/>
							<String ID="string_2" HPOS="215" VPOS="93" WIDTH="49" HEIGHT="33" WC="0.92" CONTENT="day"/><SP WIDTH="13" VPOS="93" HPOS="264"/>
							<String ID="string_3" HPOS="277" VPOS="101" WIDTH="38" HEIGHT="17" WC="0.95" CONTENT="we"/><SP WIDTH="13" VPOS="101" HPOS="315"/>
							<String ID="string_4" HPOS="328" VPOS="98" WIDTH="35" HEIGHT="20" WC="0.0" CONTENT="set"/><SP WIDTH="12" VPOS="98" HPOS="363"/>
							<String ID="string_5" HPOS="375" VPOS="98" WIDTH="42" HEIGHT="20" WC="0.0" CONTENT="out"/><SP WIDTH="12" VPOS="98" HPOS="417"/>
							<String ID="string_6" HPOS="429" VPOS="93" WIDTH="75" HEIGHT="33" WC="0.76" CONTENT="carly,"/><SP WIDTH="12" VPOS="93" HPOS="504"/>
							<String ID="string_7" HPOS="516" VPOS="93" WIDTH="50" HEIGHT="25" WC="0.94" CONTENT="and"/><SP WIDTH="13" VPOS="93" HPOS="566"/>
							<String ID="string_8" HPOS="579" VPOS="94" WIDTH="59" HEIGHT="24" WC="0.84" CONTENT="took"/><SP WIDTH="13" VPOS="94" HPOS="638"/>
							<String ID="string_9" HPOS="651" VPOS="93" WIDTH="41" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="13" VPOS="93" HPOS="692"/>
							<String ID="string_10" HPOS="705" VPOS="93" WIDTH="60" HEIGHT="25" WC="0.85" CONTENT="road"/><SP WIDTH="12" VPOS="93" HPOS="765"/>
							<String ID="string_11" HPOS="777" VPOS="94" WIDTH="86" HEIGHT="24" WC="0.28" CONTENT="which"/><SP WIDTH="12" VPOS="94" HPOS="863"/>
							<String ID="string_12" HPOS="875" VPOS="93" WIDTH="101" HEIGHT="25" WC="0.96" CONTENT="follows"/><SP WIDTH="13" VPOS="93" HPOS="976"/>
							<String ID="string_13" HPOS="989" VPOS="93" WIDTH="39" HEIGHT="25" WC="0.96" CONTENT="the"/><SP WIDTH="13" VPOS="93" HPOS="1028"/>
							<String ID="string_14" HPOS="1041" VPOS="93" WIDTH="66" HEIGHT="25" WC="0.75" CONTENT="river"/><SP WIDTH="11" VPOS="93" HPOS="1107"/>
							<String ID="string_15" HPOS="1118" VPOS="98" WIDTH="54" HEIGHT="20" WC="0.66" CONTENT="into"/><SP WIDTH="11" VPOS="98" HPOS="1172"/>
							<String ID="string_16" HPOS="1183" VPOS="94" WIDTH="40" HEIGHT="24" WC="0.93" CONTENT="the"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_1" HPOS="82" VPOS="147" WIDTH="1117" HEIGHT="32">
						<TextLine ID="line_1" HPOS="82" VPOS="147" WIDTH="1117" HEIGHT="32">
							<String ID="string_17" HPOS="82" VPOS="147" WIDTH="59" HEIGHT="25" WC="0.75" CONTENT="hilly"/><SP WIDTH="21" VPOS="147" HPOS="141"/>
							<String ID="string_18" HPOS="162" VPOS="147" WIDTH="52" HEIGHT="25" WC="0.39" CONTENT="[tis"/><SP WIDTH="11" VPOS="147" HPOS="214"/>
							<String ID="string_19" HPOS="225" VPOS="156" WIDTH="13" HEIGHT="15" WC="0.84" CONTENT="a"/><SP WIDTH="13" VPOS="156" HPOS="238"/>
							<String ID="string_20" HPOS="251" VPOS="154" WIDTH="94" HEIGHT="18" WC="0.89" CONTENT="narrow"/><SP WIDTH="17" VPOS="154" HPOS="345"/>
							<String ID="string_21" HPOS="362" VPOS="147" WIDTH="68" HEIGHT="25" WC="0.80" CONTENT="road,"/><SP WIDTH="14" VPOS="147" HPOS="430"/>
							<String ID="string_22" HPOS="444" VPOS="147" WIDTH="60" HEIGHT="25" WC="0.86" CONTENT="with"/><SP WIDTH="13" VPOS="147" HPOS="504"/>
							<String ID="string_23" HPOS="517" VPOS="147" WIDTH="60" HEIGHT="32" WC="0.90" CONTENT="high"/><SP WIDTH="11" VPOS="147" HPOS="577"/>
							<String ID="string_24" HPOS="588" VPOS="147" WIDTH="83" HEIGHT="25" WC="0.95" CONTENT="banks"/><SP WIDTH="10" VPOS="147" HPOS="671"/>
							<String ID="string_25" HPOS="681" VPOS="155" WIDTH="34" HEIGHT="17" WC="0.95" CONTENT="on"/><SP WIDTH="11" VPOS="155" HPOS="715"/>
							<String ID="string_26" HPOS="726" VPOS="147" WIDTH="80" HEIGHT="25" WC="0.58" CONTENT="ether"/><SP WIDTH="12" VPOS="147" HPOS="806"/>
							<String ID="string_27" HPOS="818" VPOS="147" WIDTH="75" HEIGHT="25" WC="0.73" CONTENT="hand,"/><SP WIDTH="12" VPOS="147" HPOS="893"/>
							<String ID="string_28" HPOS="905" VPOS="147" WIDTH="49" HEIGHT="24" WC="0.95" CONTENT="and"/><SP WIDTH="14" VPOS="147" HPOS="954"/>
							<String ID="string_29" HPOS="968" VPOS="149" WIDTH="39" HEIGHT="23" WC="0.87" CONTENT="for"/><SP WIDTH="10" VPOS="149" HPOS="1007"/>
							<String ID="string_30" HPOS="1017" VPOS="147" WIDTH="40" HEIGHT="25" WC="0.93" CONTENT="the"/><SP WIDTH="14" VPOS="147" HPOS="1057"/>
							<String ID="string_31" HPOS="1071" VPOS="149" WIDTH="51" HEIGHT="23" WC="0.61" CONTENT="tint"/><SP WIDTH="13" VPOS="149" HPOS="1122"/>
							<String ID="string_32" HPOS="1135" VPOS="147" WIDTH="64" HEIGHT="25" WC="0.92" CONTENT="hour"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_2" HPOS="82" VPOS="201" WIDTH="1138" HEIGHT="33">
						<TextLine ID="line_2" HPOS="82" VPOS="201" WIDTH="1138" HEIGHT="33">
							<String ID="string_33" HPOS="82" VPOS="208" WIDTH="37" HEIGHT="17" WC="0.92" CONTENT="we"/><SP WIDTH="13" VPOS="208" HPOS="119"/>
							<String ID="string_34" HPOS="132" VPOS="208" WIDTH="48" HEIGHT="17" WC="0.81" CONTENT="saw"/><SP WIDTH="16" VPOS="208" HPOS="180"/>
							<String ID="string_35" HPOS="196" VPOS="201" WIDTH="106" HEIGHT="32" WC="0.92" CONTENT="nothing"/><SP WIDTH="12" VPOS="201" HPOS="302"/>
							<String ID="string_36" HPOS="314" VPOS="201" WIDTH="43" HEIGHT="24" WC="0.78" CONTENT="but"/><SP WIDTH="12" VPOS="201" HPOS="357"/>
							<String ID="string_37" HPOS="369" VPOS="201" WIDTH="41" HEIGHT="25" WC="0.76" CONTENT="the"/><SP WIDTH="13" VPOS="201" HPOS="410"/>
							<String ID="string_38" HPOS="423" VPOS="206" WIDTH="64" HEIGHT="20" WC="0.94" CONTENT="trees"/><SP WIDTH="11" VPOS="206" HPOS="487"/>
							<String ID="string_39" HPOS="498" VPOS="201" WIDTH="50" HEIGHT="25" WC="0.71" CONTENT="and"/><SP WIDTH="12" VPOS="201" HPOS="548"/>
							<String ID="string_40" HPOS="560" VPOS="209" WIDTH="13" HEIGHT="16" WC="0.71" CONTENT="a"/><SP WIDTH="14" VPOS="209" HPOS="573"/>
							<String ID="string_41" HPOS="587" VPOS="201" WIDTH="60" HEIGHT="25" WC="0.36" CONTENT="lath:"/><SP WIDTH="12" VPOS="201" HPOS="647"/>
							<String ID="string_42" HPOS="659" VPOS="201" WIDTH="30" HEIGHT="25" WC="0.92" CONTENT="of"/><SP WIDTH="11" VPOS="201" HPOS="689"/>
							<String ID="string_43" HPOS="700" VPOS="201" WIDTH="40" HEIGHT="25" WC="0.93" CONTENT="the"/><SP WIDTH="13" VPOS="201" HPOS="740"/>
							<String ID="string_44" HPOS="753" VPOS="201" WIDTH="43" HEIGHT="32" WC="0.57" CONTENT="sky"/><SP WIDTH="28" VPOS="201" HPOS="796"/>
							<String ID="string_45" HPOS="824" VPOS="201" WIDTH="65" HEIGHT="25" WC="0.71" CONTENT="Then"/><SP WIDTH="12" VPOS="201" HPOS="889"/>
							<String ID="string_46" HPOS="901" VPOS="201" WIDTH="40" HEIGHT="24" WC="0.91" CONTENT="the"/><SP WIDTH="13" VPOS="201" HPOS="941"/>
							<String ID="string_47" HPOS="954" VPOS="201" WIDTH="82" HEIGHT="32" WC="0.94" CONTENT="valley"/><SP WIDTH="13" VPOS="201" HPOS="1036"/>
							<String ID="string_48" HPOS="1049" VPOS="201" WIDTH="110" HEIGHT="33" WC="0.66" CONTENT="opened."/><SP WIDTH="12" VPOS="201" HPOS="1159"/>
							<String ID="string_49" HPOS="1171" VPOS="201" WIDTH="49" HEIGHT="25" WC="0.96" CONTENT="and"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_3" HPOS="81" VPOS="254" WIDTH="1218" HEIGHT="518">
						<TextLine ID="line_3" HPOS="82" VPOS="254" WIDTH="1154" HEIGHT="33">
							<String ID="string_50" HPOS="82" VPOS="262" WIDTH="37" HEIGHT="18" WC="0.95" CONTENT="we"/><SP WIDTH="11" VPOS="262" HPOS="119"/>
							<String ID="string_51" HPOS="130" VPOS="262" WIDTH="74" HEIGHT="18" WC="0.93" CONTENT="came"/><SP WIDTH="13" VPOS="262" HPOS="204"/>
							<String ID="string_52" HPOS="217" VPOS="260" WIDTH="49" HEIGHT="19" WC="0.66" CONTENT="toa"/><SP WIDTH="13" VPOS="260" HPOS="266"/>
							<String ID="string_53" HPOS="279" VPOS="255" WIDTH="62" HEIGHT="26" WC="0.84" CONTENT="mill,"/><SP WIDTH="14" VPOS="255" HPOS="341"/>
							<String ID="string_54" HPOS="355" VPOS="255" WIDTH="83" HEIGHT="25" WC="0.90" CONTENT="where"/><SP WIDTH="12" VPOS="255" HPOS="438"/>
							<String ID="string_55" HPOS="450" VPOS="263" WIDTH="14" HEIGHT="16" WC="0.87" CONTENT="a"/><SP WIDTH="12" VPOS="263" HPOS="464"/>
							<String ID="string_56" HPOS="476" VPOS="254" WIDTH="48" HEIGHT="33" WC="0.87" CONTENT="boy"/><SP WIDTH="15" VPOS="254" HPOS="524"/>
							<String ID="string_57" HPOS="539" VPOS="262" WIDTH="51" HEIGHT="17" WC="0.92" CONTENT="was"/><SP WIDTH="13" VPOS="262" HPOS="590"/>
							<String ID="string_58" HPOS="603" VPOS="255" WIDTH="103" HEIGHT="32" WC="0.71" CONTENT="louding"/><SP WIDTH="12" VPOS="255" HPOS="706"/>
							<String ID="string_59" HPOS="718" VPOS="263" WIDTH="14" HEIGHT="16" WC="0.85" CONTENT="a"/><SP WIDTH="11" VPOS="263" HPOS="732"/>
							<String ID="string_60" HPOS="743" VPOS="260" WIDTH="52" HEIGHT="20" WC="0.85" CONTENT="cart"/><SP WIDTH="14" VPOS="260" HPOS="795"/>
							<String ID="string_61" HPOS="809" VPOS="255" WIDTH="60" HEIGHT="25" WC="0.95" CONTENT="with"/><SP WIDTH="13" VPOS="255" HPOS="869"/>
							<String ID="string_62" HPOS="882" VPOS="255" WIDTH="74" HEIGHT="25" WC="0.84" CONTENT="sacks"/><SP WIDTH="10" VPOS="255" HPOS="956"/>
							<String ID="string_63" HPOS="966" VPOS="256" WIDTH="27" HEIGHT="24" WC="0.95" CONTENT="of"/><SP WIDTH="15" VPOS="256" HPOS="993"/>
							<String ID="string_64" HPOS="1008" VPOS="254" WIDTH="65" HEIGHT="26" WC="0.58" CONTENT="flour"/><SP WIDTH="19" VPOS="254" HPOS="1073"/>
							<String ID="string_65" HPOS="1092" VPOS="255" WIDTH="37" HEIGHT="25" WC="0.86" CONTENT="He"/><SP WIDTH="13" VPOS="255" HPOS="1129"/>
							<String ID="string_66" HPOS="1142" VPOS="254" WIDTH="52" HEIGHT="26" WC="0.86" CONTENT="told"/><SP WIDTH="13" VPOS="254" HPOS="1194"/>
							<String ID="string_67" HPOS="1207" VPOS="262" WIDTH="29" HEIGHT="17" WC="0.91" CONTENT="us"/>
						</TextLine>
						<TextLine ID="line_4" HPOS="82" VPOS="308" WIDTH="1147" HEIGHT="33">
							<String ID="string_68" HPOS="82" VPOS="308" WIDTH="50" HEIGHT="25" WC="0.96" CONTENT="that"/><SP WIDTH="13" VPOS="308" HPOS="132"/>
							<String ID="string_69" HPOS="145" VPOS="309" WIDTH="41" HEIGHT="24" WC="0.95" CONTENT="the"/><SP WIDTH="12" VPOS="309" HPOS="186"/>
							<String ID="string_70" HPOS="198" VPOS="308" WIDTH="89" HEIGHT="33" WC="0.95" CONTENT="bridge"/><SP WIDTH="13" VPOS="308" HPOS="287"/>
							<String ID="string_71" HPOS="300" VPOS="308" WIDTH="48" HEIGHT="25" WC="0.95" CONTENT="had"/><SP WIDTH="12" VPOS="308" HPOS="348"/>
							<String ID="string_72" HPOS="360" VPOS="308" WIDTH="66" HEIGHT="25" WC="0.88" CONTENT="been"/><SP WIDTH="10" VPOS="308" HPOS="426"/>
							<String ID="string_73" HPOS="436" VPOS="309" WIDTH="99" HEIGHT="25" WC="0.88" CONTENT="carned"/><SP WIDTH="11" VPOS="309" HPOS="535"/>
							<String ID="string_74" HPOS="546" VPOS="316" WIDTH="67" HEIGHT="25" WC="0.94" CONTENT="away"/><SP WIDTH="17" VPOS="316" HPOS="613"/>
							<String ID="string_75" HPOS="630" VPOS="317" WIDTH="24" HEIGHT="16" WC="0.73" CONTENT="tn"/><SP WIDTH="12" VPOS="317" HPOS="654"/>
							<String ID="string_76" HPOS="666" VPOS="309" WIDTH="40" HEIGHT="24" WC="0.82" CONTENT="the"/><SP WIDTH="14" VPOS="309" HPOS="706"/>
							<String ID="string_77" HPOS="720" VPOS="309" WIDTH="95" HEIGHT="25" WC="0.91" CONTENT="winter,"/><SP WIDTH="12" VPOS="309" HPOS="815"/>
							<String ID="string_78" HPOS="827" VPOS="309" WIDTH="49" HEIGHT="24" WC="0.96" CONTENT="and"/><SP WIDTH="13" VPOS="309" HPOS="876"/>
							<String ID="string_79" HPOS="889" VPOS="309" WIDTH="52" HEIGHT="24" WC="0.95" CONTENT="that"/><SP WIDTH="13" VPOS="309" HPOS="941"/>
							<String ID="string_80" HPOS="954" VPOS="316" WIDTH="36" HEIGHT="17" WC="0.92" CONTENT="we"/><SP WIDTH="13" VPOS="316" HPOS="990"/>
							<String ID="string_81" HPOS="1003" VPOS="313" WIDTH="66" HEIGHT="21" WC="0.87" CONTENT="must"/><SP WIDTH="12" VPOS="313" HPOS="1069"/>
							<String ID="string_82" HPOS="1081" VPOS="309" WIDTH="81" HEIGHT="25" WC="0.46" CONTENT="cither"/><SP WIDTH="11" VPOS="309" HPOS="1162"/>
							<String ID="string_83" HPOS="1173" VPOS="314" WIDTH="56" HEIGHT="20" WC="0.93" CONTENT="turn"/>
						</TextLine>
						<TextLine ID="line_5" HPOS="81" VPOS="362" WIDTH="1177" HEIGHT="33">
							<String ID="string_84" HPOS="81" VPOS="362" WIDTH="63" HEIGHT="26" WC="0.94" CONTENT="back"/><SP WIDTH="12" VPOS="362" HPOS="144"/>
							<String ID="string_85" HPOS="156" VPOS="370" WIDTH="30" HEIGHT="18" WC="0.89" CONTENT="or"/><SP WIDTH="9" VPOS="370" HPOS="186"/>
							<String ID="string_86" HPOS="195" VPOS="371" WIDTH="73" HEIGHT="17" WC="0.94" CONTENT="cross"/><SP WIDTH="11" VPOS="371" HPOS="268"/>
							<String ID="string_87" HPOS="279" VPOS="362" WIDTH="29" HEIGHT="33" WC="0.95" CONTENT="by"/><SP WIDTH="16" VPOS="362" HPOS="308"/>
							<String ID="string_88" HPOS="324" VPOS="363" WIDTH="40" HEIGHT="24" WC="0.95" CONTENT="the"/><SP WIDTH="13" VPOS="363" HPOS="364"/>
							<String ID="string_89" HPOS="377" VPOS="368" WIDTH="87" HEIGHT="19" WC="0.95" CONTENT="stones"/><SP WIDTH="10" VPOS="368" HPOS="464"/>
							<String ID="string_90" HPOS="474" VPOS="362" WIDTH="81" HEIGHT="26" WC="0.93" CONTENT="below"/><SP WIDTH="17" VPOS="362" HPOS="555"/>
							<String ID="string_91" HPOS="572" VPOS="363" WIDTH="41" HEIGHT="24" WC="0.94" CONTENT="the"/><SP WIDTH="13" VPOS="363" HPOS="613"/>
							<String ID="string_92" HPOS="626" VPOS="363" WIDTH="90" HEIGHT="24" WC="0.52" CONTENT="wheel."/><SP WIDTH="14" VPOS="363" HPOS="716"/>
							<String ID="string_93" HPOS="730" VPOS="363" WIDTH="42" HEIGHT="24" WC="0.92" CONTENT="We"/><SP WIDTH="12" VPOS="363" HPOS="772"/>
							<String ID="string_94" HPOS="784" VPOS="363" WIDTH="79" HEIGHT="24" WC="0.95" CONTENT="chose"/><SP WIDTH="13" VPOS="363" HPOS="863"/>
							<String ID="string_95" HPOS="876" VPOS="363" WIDTH="40" HEIGHT="24" WC="0.96" CONTENT="the"/><SP WIDTH="13" VPOS="363" HPOS="916"/>
							<String ID="string_96" HPOS="929" VPOS="367" WIDTH="95" HEIGHT="20" WC="0.91" CONTENT="stones."/><SP WIDTH="12" VPOS="367" HPOS="1024"/>
							<String ID="string_97" HPOS="1036" VPOS="362" WIDTH="49" HEIGHT="25" WC="0.89" CONTENT="und"/><SP WIDTH="13" VPOS="362" HPOS="1085"/>
							<String ID="string_98" HPOS="1098" VPOS="363" WIDTH="107" HEIGHT="25" WC="0.95" CONTENT="reached"/><SP WIDTH="13" VPOS="363" HPOS="1205"/>
							<String ID="string_99" HPOS="1218" VPOS="362" WIDTH="40" HEIGHT="26" WC="0.96" CONTENT="the"/>
						</TextLine>
						<TextLine ID="line_6" HPOS="81" VPOS="416" WIDTH="1100" HEIGHT="33">
							<String ID="string_100" HPOS="81" VPOS="416" WIDTH="73" HEIGHT="25" WC="0.32" CONTENT="other"/><SP WIDTH="10" VPOS="416" HPOS="154"/>
							<String ID="string_101" HPOS="164" VPOS="416" WIDTH="66" HEIGHT="25" WC="0.95" CONTENT="bank"/><SP WIDTH="14" VPOS="416" HPOS="230"/>
							<String ID="string_102" HPOS="244" VPOS="417" WIDTH="61" HEIGHT="24" WC="0.96" CONTENT="with"/><SP WIDTH="12" VPOS="417" HPOS="305"/>
							<String ID="string_103" HPOS="317" VPOS="422" WIDTH="47" HEIGHT="19" WC="0.95" CONTENT="wet"/><SP WIDTH="13" VPOS="422" HPOS="364"/>
							<String ID="string_104" HPOS="377" VPOS="417" WIDTH="49" HEIGHT="24" WC="0.90" CONTENT="feet"/><SP WIDTH="12" VPOS="417" HPOS="426"/>
							<String ID="string_105" HPOS="438" VPOS="416" WIDTH="49" HEIGHT="25" WC="0.89" CONTENT="and"/><SP WIDTH="13" VPOS="416" HPOS="487"/>
							<String ID="string_106" HPOS="500" VPOS="417" WIDTH="24" HEIGHT="25" WC="0.78" CONTENT="in"/><SP WIDTH="12" VPOS="417" HPOS="524"/>
							<String ID="string_107" HPOS="536" VPOS="424" WIDTH="57" HEIGHT="25" WC="0.78" CONTENT="very"/><SP WIDTH="16" VPOS="424" HPOS="593"/>
							<String ID="string_108" HPOS="609" VPOS="416" WIDTH="69" HEIGHT="33" WC="0.92" CONTENT="good"/><SP WIDTH="12" VPOS="416" HPOS="678"/>
							<String ID="string_109" HPOS="690" VPOS="417" WIDTH="93" HEIGHT="32" WC="0.44" CONTENT="spints."/><SP WIDTH="14" VPOS="417" HPOS="783"/>
							<String ID="string_110" HPOS="797" VPOS="416" WIDTH="74" HEIGHT="26" WC="0.94" CONTENT="From"/><SP WIDTH="13" VPOS="416" HPOS="871"/>
							<String ID="string_111" HPOS="884" VPOS="417" WIDTH="67" HEIGHT="24" WC="0.90" CONTENT="there"/><SP WIDTH="14" VPOS="417" HPOS="951"/>
							<String ID="string_112" HPOS="965" VPOS="416" WIDTH="40" HEIGHT="25" WC="0.90" CONTENT="the"/><SP WIDTH="13" VPOS="416" HPOS="1005"/>
							<String ID="string_113" HPOS="1018" VPOS="417" WIDTH="59" HEIGHT="32" WC="0.96" CONTENT="path"/><SP WIDTH="11" VPOS="417" HPOS="1077"/>
							<String ID="string_114" HPOS="1088" VPOS="416" WIDTH="93" HEIGHT="26" WC="0.75" CONTENT="climbs"/>
						</TextLine>
						<TextLine ID="line_7" HPOS="82" VPOS="470" WIDTH="1217" HEIGHT="33">
							<String ID="string_115" HPOS="82" VPOS="470" WIDTH="109" HEIGHT="33" WC="0.93" CONTENT="through"/><SP WIDTH="10" VPOS="470" HPOS="191"/>
							<String ID="string_116" HPOS="201" VPOS="479" WIDTH="14" HEIGHT="16" WC="0.95" CONTENT="a"/><SP WIDTH="13" VPOS="479" HPOS="215"/>
							<String ID="string_117" HPOS="228" VPOS="470" WIDTH="75" HEIGHT="25" WC="0.95" CONTENT="wood"/><SP WIDTH="12" VPOS="470" HPOS="303"/>
							<String ID="string_118" HPOS="315" VPOS="470" WIDTH="30" HEIGHT="25" WC="0.95" CONTENT="of"/><SP WIDTH="13" VPOS="470" HPOS="345"/>
							<String ID="string_119" HPOS="358" VPOS="470" WIDTH="45" HEIGHT="25" WC="0.83" CONTENT="oak"/><SP WIDTH="11" VPOS="470" HPOS="403"/>
							<String ID="string_120" HPOS="414" VPOS="470" WIDTH="50" HEIGHT="25" WC="0.95" CONTENT="and"/><SP WIDTH="12" VPOS="470" HPOS="464"/>
							<String ID="string_121" HPOS="476" VPOS="470" WIDTH="78" HEIGHT="25" WC="0.79" CONTENT="birch."/><SP WIDTH="13" VPOS="470" HPOS="554"/>
							<String ID="string_122" HPOS="567" VPOS="471" WIDTH="63" HEIGHT="24" WC="0.39" CONTENT="until"/><SP WIDTH="13" VPOS="471" HPOS="630"/>
							<String ID="string_123" HPOS="643" VPOS="470" WIDTH="15" HEIGHT="25" WC="0.39" CONTENT="it"/><SP WIDTH="12" VPOS="470" HPOS="658"/>
							<String ID="string_124" HPOS="670" VPOS="478" WIDTH="90" HEIGHT="17" WC="0.94" CONTENT="comes"/><SP WIDTH="11" VPOS="478" HPOS="760"/>
							<String ID="string_125" HPOS="771" VPOS="475" WIDTH="44" HEIGHT="20" WC="0.82" CONTENT="out"/><SP WIDTH="12" VPOS="475" HPOS="815"/>
							<String ID="string_126" HPOS="827" VPOS="478" WIDTH="69" HEIGHT="25" WC="0.80" CONTENT="upon"/><SP WIDTH="12" VPOS="478" HPOS="896"/>
							<String ID="string_127" HPOS="908" VPOS="470" WIDTH="41" HEIGHT="25" WC="0.86" CONTENT="the"/><SP WIDTH="11" VPOS="470" HPOS="949"/>
							<String ID="string_128" HPOS="960" VPOS="478" WIDTH="69" HEIGHT="25" WC="0.92" CONTENT="open"/><SP WIDTH="12" VPOS="478" HPOS="1029"/>
							<String ID="string_129" HPOS="1041" VPOS="478" WIDTH="80" HEIGHT="18" WC="0.91" CONTENT="moor,"/><SP WIDTH="14" VPOS="478" HPOS="1121"/>
							<String ID="string_130" HPOS="1135" VPOS="470" WIDTH="83" HEIGHT="25" WC="0.93" CONTENT="where"/><SP WIDTH="13" VPOS="470" HPOS="1218"/>
							<String ID="string_131" HPOS="1231" VPOS="470" WIDTH="68" HEIGHT="25" WC="0.95" CONTENT="there"/>
						</TextLine>
						<TextLine ID="line_8" HPOS="83" VPOS="524" WIDTH="1192" HEIGHT="33">
							<String ID="string_132" HPOS="83" VPOS="524" WIDTH="20" HEIGHT="24" WC="0.47" CONTENT="is"/><SP WIDTH="12" VPOS="524" HPOS="103"/>
							<String ID="string_133" HPOS="115" VPOS="532" WIDTH="34" HEIGHT="17" WC="0.47" CONTENT="no"/><SP WIDTH="11" VPOS="532" HPOS="149"/>
							<String ID="string_134" HPOS="160" VPOS="524" WIDTH="82" HEIGHT="25" WC="0.86" CONTENT="sound"/><SP WIDTH="12" VPOS="524" HPOS="242"/>
							<String ID="string_135" HPOS="254" VPOS="524" WIDTH="43" HEIGHT="24" WC="0.82" CONTENT="but"/><SP WIDTH="13" VPOS="524" HPOS="297"/>
							<String ID="string_136" HPOS="310" VPOS="524" WIDTH="40" HEIGHT="25" WC="0.94" CONTENT="the"/><SP WIDTH="13" VPOS="524" HPOS="350"/>
							<String ID="string_137" HPOS="363" VPOS="524" WIDTH="68" HEIGHT="25" WC="0.96" CONTENT="wind"/><SP WIDTH="12" VPOS="524" HPOS="431"/>
							<String ID="string_138" HPOS="443" VPOS="524" WIDTH="49" HEIGHT="25" WC="0.95" CONTENT="and"/><SP WIDTH="12" VPOS="524" HPOS="492"/>
							<String ID="string_139" HPOS="504" VPOS="524" WIDTH="41" HEIGHT="25" WC="0.95" CONTENT="the"/><SP WIDTH="12" VPOS="524" HPOS="545"/>
							<String ID="string_140" HPOS="557" VPOS="531" WIDTH="40" HEIGHT="26" WC="0.63" CONTENT="en"/><SP WIDTH="15" VPOS="531" HPOS="597"/>
							<String ID="string_141" HPOS="612" VPOS="525" WIDTH="29" HEIGHT="24" WC="0.87" CONTENT="of"/><SP WIDTH="12" VPOS="525" HPOS="641"/>
							<String ID="string_142" HPOS="653" VPOS="524" WIDTH="40" HEIGHT="25" WC="0.95" CONTENT="the"/><SP WIDTH="12" VPOS="524" HPOS="693"/>
							<String ID="string_143" HPOS="705" VPOS="524" WIDTH="70" HEIGHT="25" WC="0.71" CONTENT="bids."/><SP WIDTH="21" VPOS="524" HPOS="775"/>
							<String ID="string_144" HPOS="796" VPOS="524" WIDTH="43" HEIGHT="25" WC="0.96" CONTENT="We"/><SP WIDTH="13" VPOS="524" HPOS="839"/>
							<String ID="string_145" HPOS="852" VPOS="524" WIDTH="48" HEIGHT="25" WC="0.94" CONTENT="had"/><SP WIDTH="12" VPOS="524" HPOS="900"/>
							<String ID="string_146" HPOS="912" VPOS="524" WIDTH="109" HEIGHT="33" WC="0.94" CONTENT="brought"/><SP WIDTH="12" VPOS="524" HPOS="1021"/>
							<String ID="string_147" HPOS="1033" VPOS="524" WIDTH="77" HEIGHT="25" WC="0.94" CONTENT="bread"/><SP WIDTH="12" VPOS="524" HPOS="1110"/>
							<String ID="string_148" HPOS="1122" VPOS="524" WIDTH="49" HEIGHT="25" WC="0.93" CONTENT="and"/><SP WIDTH="12" VPOS="524" HPOS="1171"/>
							<String ID="string_149" HPOS="1183" VPOS="524" WIDTH="92" HEIGHT="25" WC="0.94" CONTENT="cheese"/>
						</TextLine>
						<TextLine ID="line_9" HPOS="82" VPOS="578" WIDTH="1164" HEIGHT="33">
							<String ID="string_150" HPOS="82" VPOS="578" WIDTH="61" HEIGHT="25" WC="0.83" CONTENT="with"/><SP WIDTH="12" VPOS="578" HPOS="143"/>
							<String ID="string_151" HPOS="155" VPOS="585" WIDTH="36" HEIGHT="19" WC="0.91" CONTENT="us,"/><SP WIDTH="14" VPOS="585" HPOS="191"/>
							<String ID="string_152" HPOS="205" VPOS="578" WIDTH="85" HEIGHT="25" WC="0.96" CONTENT="which"/><SP WIDTH="12" VPOS="578" HPOS="290"/>
							<String ID="string_153" HPOS="302" VPOS="586" WIDTH="37" HEIGHT="16" WC="0.96" CONTENT="we"/><SP WIDTH="12" VPOS="586" HPOS="339"/>
							<String ID="string_154" HPOS="351" VPOS="583" WIDTH="39" HEIGHT="20" WC="0.95" CONTENT="ate"/><SP WIDTH="13" VPOS="583" HPOS="390"/>
							<String ID="string_155" HPOS="403" VPOS="578" WIDTH="25" HEIGHT="25" WC="0.76" CONTENT="in"/><SP WIDTH="12" VPOS="578" HPOS="428"/>
							<String ID="string_156" HPOS="440" VPOS="578" WIDTH="39" HEIGHT="25" WC="0.76" CONTENT="the"/><SP WIDTH="14" VPOS="578" HPOS="479"/>
							<String ID="string_157" HPOS="493" VPOS="578" WIDTH="93" HEIGHT="25" WC="0.89" CONTENT="sheller"/><SP WIDTH="10" VPOS="578" HPOS="586"/>
							<String ID="string_158" HPOS="596" VPOS="578" WIDTH="30" HEIGHT="25" WC="0.68" CONTENT="of"/><SP WIDTH="10" VPOS="578" HPOS="626"/>
							<String ID="string_159" HPOS="636" VPOS="586" WIDTH="13" HEIGHT="16" WC="0.68" CONTENT="a"/><SP WIDTH="13" VPOS="586" HPOS="649"/>
							<String ID="string_160" HPOS="662" VPOS="578" WIDTH="64" HEIGHT="25" WC="0.68" CONTENT="wall."/><SP WIDTH="15" VPOS="578" HPOS="726"/>
							<String ID="string_161" HPOS="741" VPOS="578" WIDTH="105" HEIGHT="33" WC="0.32" CONTENT="jooking"/><SP WIDTH="12" VPOS="578" HPOS="846"/>
							<String ID="string_162" HPOS="858" VPOS="578" WIDTH="77" HEIGHT="25" WC="0.77" CONTENT="down"/><SP WIDTH="11" VPOS="578" HPOS="935"/>
							<String ID="string_163" HPOS="946" VPOS="586" WIDTH="34" HEIGHT="17" WC="0.77" CONTENT="on"/><SP WIDTH="12" VPOS="586" HPOS="980"/>
							<String ID="string_164" HPOS="992" VPOS="578" WIDTH="41" HEIGHT="25" WC="0.92" CONTENT="the"/><SP WIDTH="13" VPOS="578" HPOS="1033"/>
							<String ID="string_165" HPOS="1046" VPOS="578" WIDTH="84" HEIGHT="25" WC="0.95" CONTENT="whole"/><SP WIDTH="12" VPOS="578" HPOS="1130"/>
							<String ID="string_166" HPOS="1142" VPOS="583" WIDTH="104" HEIGHT="28" WC="0.95" CONTENT="country"/>
						</TextLine>
						<TextLine ID="line_10" HPOS="82" VPOS="631" WIDTH="1215" HEIGHT="33">
							<String ID="string_167" HPOS="82" VPOS="632" WIDTH="109" HEIGHT="32" WC="0.95" CONTENT="through"/><SP WIDTH="12" VPOS="632" HPOS="191"/>
							<String ID="string_168" HPOS="203" VPOS="632" WIDTH="84" HEIGHT="25" WC="0.95" CONTENT="which"/><SP WIDTH="12" VPOS="632" HPOS="287"/>
							<String ID="string_169" HPOS="299" VPOS="639" WIDTH="37" HEIGHT="18" WC="0.96" CONTENT="we"/><SP WIDTH="14" VPOS="639" HPOS="336"/>
							<String ID="string_170" HPOS="350" VPOS="632" WIDTH="48" HEIGHT="25" WC="0.95" CONTENT="had"/><SP WIDTH="13" VPOS="632" HPOS="398"/>
							<String ID="string_171" HPOS="411" VPOS="632" WIDTH="92" HEIGHT="32" WC="0.84" CONTENT="passed"/><SP WIDTH="27" VPOS="632" HPOS="503"/>
							<String ID="string_172" HPOS="530" VPOS="632" WIDTH="47" HEIGHT="25" WC="0.84" CONTENT="The"/><SP WIDTH="12" VPOS="632" HPOS="577"/>
							<String ID="string_173" HPOS="589" VPOS="637" WIDTH="68" HEIGHT="19" WC="0.90" CONTENT="town"/><SP WIDTH="13" VPOS="637" HPOS="657"/>
							<String ID="string_174" HPOS="670" VPOS="632" WIDTH="104" HEIGHT="25" WC="0.61" CONTENT="semed"/><SP WIDTH="12" VPOS="632" HPOS="774"/>
							<String ID="string_175" HPOS="786" VPOS="639" WIDTH="56" HEIGHT="25" WC="0.90" CONTENT="very"/><SP WIDTH="18" VPOS="639" HPOS="842"/>
							<String ID="string_176" HPOS="860" VPOS="632" WIDTH="74" HEIGHT="25" WC="0.92" CONTENT="small"/><SP WIDTH="13" VPOS="632" HPOS="934"/>
							<String ID="string_177" HPOS="947" VPOS="634" WIDTH="65" HEIGHT="23" WC="0.88" CONTENT="trom"/><SP WIDTH="13" VPOS="634" HPOS="1012"/>
							<String ID="string_178" HPOS="1025" VPOS="632" WIDTH="50" HEIGHT="25" WC="0.92" CONTENT="that"/><SP WIDTH="13" VPOS="632" HPOS="1075"/>
							<String ID="string_179" HPOS="1088" VPOS="632" WIDTH="95" HEIGHT="32" WC="0.87" CONTENT="height."/><SP WIDTH="12" VPOS="632" HPOS="1183"/>
							<String ID="string_180" HPOS="1195" VPOS="631" WIDTH="49" HEIGHT="26" WC="0.94" CONTENT="and"/><SP WIDTH="13" VPOS="631" HPOS="1244"/>
							<String ID="string_181" HPOS="1257" VPOS="632" WIDTH="40" HEIGHT="25" WC="0.96" CONTENT="the"/>
						</TextLine>
						<TextLine ID="line_11" HPOS="81" VPOS="685" WIDTH="1204" HEIGHT="33">
							<String ID="string_182" HPOS="81" VPOS="685" WIDTH="95" HEIGHT="26" WC="0.93" CONTENT="church"/><SP WIDTH="12" VPOS="685" HPOS="176"/>
							<String ID="string_183" HPOS="188" VPOS="694" WIDTH="33" HEIGHT="16" WC="0.81" CONTENT="oo"/><SP WIDTH="13" VPOS="694" HPOS="221"/>
							<String ID="string_184" HPOS="234" VPOS="686" WIDTH="80" HEIGHT="32" WC="0.32" CONTENT="harger"/><SP WIDTH="11" VPOS="686" HPOS="314"/>
							<String ID="string_185" HPOS="325" VPOS="685" WIDTH="59" HEIGHT="26" WC="0.56" CONTENT="than"/><SP WIDTH="11" VPOS="685" HPOS="384"/>
							<String ID="string_186" HPOS="395" VPOS="694" WIDTH="13" HEIGHT="16" WC="0.56" CONTENT="a"/><SP WIDTH="13" VPOS="694" HPOS="408"/>
							<String ID="string_187" HPOS="421" VPOS="685" WIDTH="106" HEIGHT="26" WC="0.69" CONTENT="thimble."/><SP WIDTH="22" VPOS="685" HPOS="527"/>
							<String ID="string_188" HPOS="549" VPOS="686" WIDTH="18" HEIGHT="24" WC="0.51" CONTENT="Ht"/><SP WIDTH="13" VPOS="686" HPOS="567"/>
							<String ID="string_189" HPOS="580" VPOS="693" WIDTH="51" HEIGHT="17" WC="0.76" CONTENT="was"/><SP WIDTH="11" VPOS="693" HPOS="631"/>
							<String ID="string_190" HPOS="642" VPOS="686" WIDTH="93" HEIGHT="25" WC="0.95" CONTENT="almost"/><SP WIDTH="14" VPOS="686" HPOS="735"/>
							<String ID="string_191" HPOS="749" VPOS="686" WIDTH="69" HEIGHT="32" WC="0.72" CONTENT="might"/><SP WIDTH="14" VPOS="686" HPOS="818"/>
							<String ID="string_192" HPOS="832" VPOS="686" WIDTH="74" HEIGHT="25" WC="0.73" CONTENT="when"/><SP WIDTH="13" VPOS="686" HPOS="906"/>
							<String ID="string_193" HPOS="919" VPOS="693" WIDTH="36" HEIGHT="18" WC="0.92" CONTENT="we"/><SP WIDTH="13" VPOS="693" HPOS="955"/>
							<String ID="string_194" HPOS="968" VPOS="694" WIDTH="72" HEIGHT="17" WC="0.91" CONTENT="came"/><SP WIDTH="12" VPOS="694" HPOS="1040"/>
							<String ID="string_195" HPOS="1052" VPOS="685" WIDTH="77" HEIGHT="25" WC="0.94" CONTENT="down"/><SP WIDTH="11" VPOS="685" HPOS="1129"/>
							<String ID="string_196" HPOS="1140" VPOS="686" WIDTH="84" HEIGHT="32" WC="0.84" CONTENT="again,"/><SP WIDTH="12" VPOS="686" HPOS="1224"/>
							<String ID="string_197" HPOS="1236" VPOS="685" WIDTH="49" HEIGHT="26" WC="0.94" CONTENT="and"/>
						</TextLine>
						<TextLine ID="line_12" HPOS="82" VPOS="739" WIDTH="1070" HEIGHT="33">
							<String ID="string_198" HPOS="82" VPOS="739" WIDTH="40" HEIGHT="26" WC="0.95" CONTENT="the"/><SP WIDTH="13" VPOS="739" HPOS="122"/>
							<String ID="string_199" HPOS="135" VPOS="739" WIDTH="92" HEIGHT="33" WC="0.92" CONTENT="people"/><SP WIDTH="12" VPOS="739" HPOS="227"/>
							<String ID="string_200" HPOS="239" VPOS="740" WIDTH="30" HEIGHT="24" WC="0.93" CONTENT="of"/><SP WIDTH="10" VPOS="740" HPOS="269"/>
							<String ID="string_201" HPOS="279" VPOS="740" WIDTH="41" HEIGHT="24" WC="0.93" CONTENT="the"/><SP WIDTH="13" VPOS="740" HPOS="320"/>
							<String ID="string_202" HPOS="333" VPOS="740" WIDTH="42" HEIGHT="25" WC="0.87" CONTENT="inn"/><SP WIDTH="13" VPOS="740" HPOS="375"/>
							<String ID="string_203" HPOS="388" VPOS="739" WIDTH="48" HEIGHT="25" WC="0.87" CONTENT="had"/><SP WIDTH="12" VPOS="739" HPOS="436"/>
							<String ID="string_204" HPOS="448" VPOS="740" WIDTH="86" HEIGHT="32" WC="0.93" CONTENT="begun"/><SP WIDTH="11" VPOS="740" HPOS="534"/>
							<String ID="string_205" HPOS="545" VPOS="745" WIDTH="25" HEIGHT="19" WC="0.91" CONTENT="to"/><SP WIDTH="11" VPOS="745" HPOS="570"/>
							<String ID="string_206" HPOS="581" VPOS="739" WIDTH="71" HEIGHT="25" WC="0.91" CONTENT="think"/><SP WIDTH="13" VPOS="739" HPOS="652"/>
							<String ID="string_207" HPOS="665" VPOS="740" WIDTH="51" HEIGHT="24" WC="0.93" CONTENT="that"/><SP WIDTH="13" VPOS="740" HPOS="716"/>
							<String ID="string_208" HPOS="729" VPOS="747" WIDTH="36" HEIGHT="18" WC="0.91" CONTENT="we"/><SP WIDTH="14" VPOS="747" HPOS="765"/>
							<String ID="string_209" HPOS="779" VPOS="747" WIDTH="65" HEIGHT="18" WC="0.91" CONTENT="were"/><SP WIDTH="14" VPOS="747" HPOS="844"/>
							<String ID="string_210" HPOS="858" VPOS="740" WIDTH="47" HEIGHT="24" WC="0.63" CONTENT="Jost"/><SP WIDTH="11" VPOS="740" HPOS="905"/>
							<String ID="string_211" HPOS="916" VPOS="747" WIDTH="95" HEIGHT="25" WC="0.95" CONTENT="among"/><SP WIDTH="13" VPOS="747" HPOS="1011"/>
							<String ID="string_212" HPOS="1024" VPOS="740" WIDTH="41" HEIGHT="25" WC="0.85" CONTENT="the"/><SP WIDTH="14" VPOS="740" HPOS="1065"/>
							<String ID="string_213" HPOS="1079" VPOS="739" WIDTH="73" HEIGHT="26" WC="0.92" CONTENT="rocks"/>
						</TextLine>
					</TextBlock>
				</ComposedBlock>
			</PrintSpace>
		</Page>
	</Layout>
</alto>
